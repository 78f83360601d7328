core_sources += files(
  '../rom/font.c',
  'backdrop.c',
  'controls.c',
  'frame.c',
  'frame_folder.c',
  'overlay.c',
  'paint.c',
  'preview.c',
  'sheet.c',
  'stage.c',
)
