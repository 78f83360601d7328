/* Writing a preview. The output's name chooses its form. */
#ifndef PREVIEW_PREVIEW_H
#define PREVIEW_PREVIEW_H

#include "preview/stage.h"

typedef enum { FORM_FOLDER, FORM_PNG, FORM_GIF } PreviewForm;

typedef struct {
    const char *path;
    PreviewForm form;
    const Names *inputs; /* files that must not be replaced */
} PreviewOutput;

/* Fails if the name says nothing, or if the view cannot take that form. */
bool preview_choose_form(const char *path, const ViewOptions *view, PreviewForm *form,
                         Report *report);

bool preview_write(Arena *arena, const Stage *stage, const PreviewOutput *output, Report *report);

/* For a file with no animations to play: its pages of tiles. */
bool preview_write_pages(Arena *arena, const char *path, Bytes spr, const ViewOptions *view,
                         const PreviewOutput *output, Report *report);

#endif
