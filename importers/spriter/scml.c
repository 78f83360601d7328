/* SCML, through libxml2's SAX2 interface. No entity is ever declared, so none is ever loaded. */
#include "importers/dragonbones/dragonbones.h"
#include "importers/spriter/reader.h"

#include "base/parallel.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdio.h>
#include <string.h>

enum {
    CACHED_WORDS = 251,
    FIELDS_PER_ATTRIBUTE = 5, /* name, prefix, namespace, the value's start and its end */
    MOST_ATTRIBUTES = 1000,
    SHORTEST_ATTRIBUTE = 5 /* a blank, a letter, an equals sign and two quotes */
};

static const char too_many_attributes[] = "an element is over the limit of 1000 attributes";

typedef struct {
    Reader *reader;
    xmlParserCtxtPtr context;
    Bytes unread;
    int lines_skipped;
    /* libxml2 keeps one copy of each name, so a name's address identifies it. */
    struct {
        const xmlChar *name;
        Word word;
    } words[CACHED_WORDS];
    Word element;
    int depth;
    int namespaces[READER_MAX_DEPTH + 2]; /* in force at each depth */

    bool stopped, out_of_memory;
    s2s_kind fault_kind; /* of a fault that the reader has not reported itself */
    int fault_line;
    char fault[256];
} Parser;

static int current_line(const Parser *parser) {
    return xmlSAX2GetLineNumber(parser->context) + parser->lines_skipped;
}

static void note_fault(Parser *parser, s2s_kind kind, const char *cause, const char *detail) {
    if (parser->stopped) return;
    parser->stopped = true;
    parser->fault_kind = kind;
    parser->fault_line = current_line(parser);
    snprintf(parser->fault, sizeof parser->fault, "%s%.*s", cause, (int)strcspn(detail, "\n"),
             detail);
}

/* Whether the file ends before the tag that is being read does. */
static bool is_cut_short(const Parser *parser) {
    const xmlParserInput *input = parser->context->input;
    return !parser->unread.size && input && input->cur &&
           !memchr(input->cur, '>', (size_t)(input->end - input->cur));
}

static Word word_of(Parser *parser, const xmlChar *name) {
    size_t slot = (uintptr_t)name % CACHED_WORDS;
    if (parser->words[slot].name != name) {
        parser->words[slot].name = name;
        parser->words[slot].word = word_find((const char *)name);
    }
    return parser->words[slot].word;
}

static void open_element(void *context) {
    Parser *parser = context;
    parser->stopped = !reader_open(parser->reader, parser->element, current_line(parser));
}

static void close_element(void *context) {
    reader_close(((Parser *)context)->reader);
}

/* A shortage of memory must not unwind through libxml2. */
static void call_reader(Parser *parser, void (*step)(void *context)) {
    if (!parser->stopped && !arena_guard(step, parser))
        parser->stopped = parser->out_of_memory = true;
    if (parser->stopped) xmlStopParser(parser->context);
}

static void refuse_root(Parser *parser, const char *name) {
    if (!strcmp(name, "dragonBones") || !strcmp(name, "skeleton"))
        note_fault(parser, S2S_KIND_INPUT, "this is DragonBones XML, which is not read; ",
                   DRAGONBONES_REMEDY);
    else
        note_fault(parser, S2S_KIND_INPUT,
                   "this is not a Spriter project: the root element is not spriter_data but ",
                   name);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespaces, (void)defaulted_count;
    Parser *parser = context;
    if (is_cut_short(parser)) return; /* an error follows, and says so */
    /* A DTD's defaults and the namespaces of the elements around cost as much as attributes. */
    int in_force = parser->namespaces[parser->depth] + namespace_count;
    parser->namespaces[parser->depth + 1] = in_force;
    if (attribute_count > MOST_ATTRIBUTES || in_force > MOST_ATTRIBUTES)
        note_fault(parser, S2S_KIND_LIMIT, too_many_attributes, "");
    for (int i = 0; i < attribute_count; i++, attributes += FIELDS_PER_ATTRIBUTE) {
        Attribute value = {(const char *)attributes[3], (size_t)(attributes[4] - attributes[3]), 0};
        if (!attributes[1]) reader_attribute(parser->reader, word_of(parser, attributes[0]), value);
    }
    parser->element = word_of(parser, name);
    if (!parser->depth++ && parser->element != W_spriter_data)
        refuse_root(parser, (const char *)name);
    call_reader(parser, open_element);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    Parser *parser = context;
    parser->depth--;
    call_reader(parser, close_element);
}

static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    (void)type, (void)public_id, (void)system_id, (void)content;
    Parser *parser = context;
    note_fault(parser, S2S_KIND_INPUT, "XML entities are not read, and this declares ",
               (const char *)name);
    xmlStopParser(parser->context);
}

#if LIBXML_VERSION >= 21200
static void on_error(void *context, const xmlError *error) {
#else
static void on_error(void *context, xmlError *error) {
#endif
    Parser *parser = context;
    if (error->code == XML_ERR_NO_MEMORY) parser->stopped = parser->out_of_memory = true;
    if (error->level < XML_ERR_FATAL || !parser->context) return;
    if (is_cut_short(parser) && error->code != XML_ERR_DOCUMENT_END)
        note_fault(parser, S2S_KIND_INPUT, "the file is cut short: it ends inside the XML", "");
    note_fault(parser, S2S_KIND_INPUT,
               "the XML is damaged: ", error->message ? error->message : "");
}

/* Fed in pieces, libxml2 keeps no second copy of the file. */
static int on_read(void *context, char *buffer, int room) {
    Parser *parser = context;
    if (parser->stopped) return 0;
    size_t size = parser->unread.size < (size_t)room ? parser->unread.size : (size_t)room;
    memcpy(buffer, parser->unread.data, size);
    parser->unread = (Bytes){parser->unread.data + size, parser->unread.size - size};
    return (int)size;
}

/* `at` follows a '<', and `end` is the next one, which no attribute can hold. */
static int count_attributes(const uint8_t *at, const uint8_t *end) {
    int count = 0;
    for (int quote = 0; at < end && (quote || *at != '>'); at++) {
        count += !quote && *at == '=';
        if (quote ? *at == quote : *at == '"' || *at == '\'') quote ^= *at;
    }
    return count;
}

/* libxml2 compares each attribute with every other before it calls back, so a flood of them would
 * take minutes. Returns the first tag with too many, or NULL. */
static const uint8_t *find_flood(Bytes text) {
    for (const uint8_t *tag = text.data, *end = tag + text.size, *next; tag < end; tag = next) {
        next = memchr(tag + 1, '<', (size_t)(end - tag - 1));
        if (!next) next = end;
        if (next - tag > (ptrdiff_t)SHORTEST_ATTRIBUTE * MOST_ATTRIBUTES && !strchr("!?", tag[1]) &&
            count_attributes(tag + 1, next) > MOST_ATTRIBUTES)
            return tag;
    }
    return NULL;
}

static void parse(Parser *parser) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .entityDecl = on_entity,
                             .serror = on_error};
    parser->context =
        xmlCreateIOParserCtxt(&handler, parser, on_read, NULL, parser, XML_CHAR_ENCODING_NONE);
    if (!parser->context) {
        parser->out_of_memory = true;
        return;
    }
    /* NOENT turns &amp; back into an ampersand. */
    xmlCtxtUseOptions(parser->context, XML_PARSE_NONET | XML_PARSE_NOENT);
    if (xmlParseDocument(parser->context))
        note_fault(parser, S2S_KIND_INPUT, "the XML is damaged", "");
    xmlFreeDoc(parser->context->myDoc);
    xmlFreeParserCtxt(parser->context);
}

static void initialise_libxml2(void *unused) {
    (void)unused;
    xmlInitParser();
}

bool read_scml(Reader *reader, Bytes text, int first_line, Report *report) {
    const uint8_t *flood = find_flood(text);
    if (flood) {
        for (const uint8_t *at = text.data; at < flood; at++) first_line += *at == '\n';
        Place place = reader_place(reader, first_line);
        return report_error(report, S2S_KIND_LIMIT, &place, "%s", too_many_attributes);
    }
    static Lock initialising = LOCK_INITIALIZER;
    lock_during(&initialising, initialise_libxml2, NULL);
    Parser parser = {.reader = reader, .unread = text, .lines_skipped = first_line - 1};
    /* Faults of encoding and memory go to the thread's handler, which would print them. */
    xmlStructuredErrorFunc old_handler = xmlStructuredError;
    void *old_context = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(&parser, on_error);
    parse(&parser);
    xmlSetStructuredErrorFunc(old_context, old_handler);
    xmlResetLastError();
    if (parser.out_of_memory) arena_exhausted();
    if (!parser.fault_kind) return !parser.stopped;
    Place place = reader_place(reader, parser.fault_line);
    return report_error(report, parser.fault_kind, &place, "%s", parser.fault);
}
