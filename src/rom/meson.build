core_sources += custom_target(
  output: 'viewer_image.c',
  command: [find_program('embed.sh'), '/dev/null'],
  capture: true,
)
