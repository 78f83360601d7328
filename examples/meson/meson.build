# A project of its own. Its characters are converted again whenever one of their images changes.
project('sprites', meson_version: '>=1.0.0')

scml2spr = find_program('scml2spr')

characters = {
  'fenn': [files('../character/fenn.scml'), '--height', '64', '--pop', 'turn'],
}

# List these among the sources of the game, which then includes "fenn.h".
sprites = []
foreach name, arguments : characters
  sprites += custom_target(
    output: [name + '.spr', name + '.h', name + '.c'],
    depfile: name + '.d',
    command: [
      [scml2spr, 'convert', arguments, '--quiet', '--depfile', '@DEPFILE@'],
      ['-o', '@OUTPUT0@', '--header', '@OUTPUT1@', '--c-array', '@OUTPUT2@'],
    ],
    build_by_default: true,
  )
endforeach
