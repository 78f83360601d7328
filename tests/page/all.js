// One process, so that the tests share a browser.
import { after } from "node:test";
import { browser } from "./support.js";
import "./pixels.js";
import "./controls.js";
import "./watch.js";

after(() => browser.close());
