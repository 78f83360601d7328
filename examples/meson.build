example_character = files('character/fenn.scml')
subdir('character/draw')
subdir('game')
