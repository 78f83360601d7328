web_files = files(
  'web/budget.js',
  'web/character.js',
  'web/clock.js',
  'web/console.js',
  'web/controls.js',
  'web/costs.js',
  'web/dom.js',
  'web/graphs.js',
  'web/ideal.js',
  'web/index.html',
  'web/inspector.js',
  'web/limbs.js',
  'web/main.js',
  'web/meters.js',
  'web/overlays.js',
  'web/page.css',
  'web/panes.js',
  'web/panning.js',
  'web/payload.js',
  'web/rect.js',
  'web/session.js',
  'web/shares.js',
  'web/sidebar.js',
  'web/stage.js',
  'web/tiles.js',
  'web/timeline.js',
  'web/watch.js',
)

# Only the program writes pages, so the library does without these.
page_dep = declare_dependency(
  sources: [
    files('character.c', 'group.c', 'html.c', 'page.c', 'payload.c', 'review.c', 'ticks.c', 'treatments.c'),
    custom_target(
      input: web_files,
      output: 'web_files.c',
      command: [find_program('embed.sh'), '@INPUT@'],
      capture: true,
    ),
  ],
  dependencies: dependency('zlib', include_type: 'system'),
)
