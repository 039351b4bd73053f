- id: skillsp
  name: skillsp
  description: Checks the skills that the changed files belong to, and changed settings.
  entry: skillsp check --no-home
  language: golang
  exclude_types: [zip] # check takes each ZIP that it is given for a skill
  exclude: (^|/)(testdata|fixtures|__fixtures__)/ # a file that is named is judged in full
  require_serial: true
  always_run: true # a commit that only deletes files names none, and then all is checked
- id: skillsp-all
  name: skillsp
  description: Checks every skill, so it also sees each deleted file and each new skill with the same ID.
  entry: skillsp check --no-home
  language: golang
  pass_filenames: false
  always_run: true
