# bash completion for typein

_typein() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=
  ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
  # bash takes --option=value for three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  local commands='list check renumber lsp identify extract convert test'
  local programs='skyscrapers skyscrapers-sinclair skyscrapers-trs80 skerry editor outline keytest loader
    advent mapedit harbour'
  local options='--dialect --encoding --program --merge'
  case $command in
    list | check) ;;
    renumber) options+=' --start --step' ;;
    lsp) options='--dialect --stdio' programs= ;;
    identify) options='--dialect --encoding --program' ;;
    extract) options+=' --only' ;;
    convert) options+=' --tokenised --start --force' ;;
    test) options='--update --coverage --lcov --junit --timeout -j --jobs' programs= ;;
    *) options+=' --version --load --rom --terminal --screenshot --seed --speed --graphics --dir --printer --wav
      --timeout --record -i --break --watch' ;;
  esac

  local choices=()
  case $previous in
    --dialect) choices=(-W "$("${COMP_WORDS[0]}" --help | sed -n 's/.*--dialect NAME:{\(.*\)}/\1/p' | tr , ' ')") ;;
    --encoding) choices=(-W 'utf-8 utf-16 windows-1252 iso-8859-1 ibm-437 macintosh') ;;
    --graphics) choices=(-W 'cells sixel kitty') ;;
    --terminal) choices=(-W 'adm3a vt52 ansi') ;;
    --only) choices=(-W 'program code') ;;
    --speed) choices=(-W 'original max') ;;
    --dir) choices=(-d) ;;
    --merge | --load | --rom | --screenshot | --printer | --wav | --record | --lcov | --junit) choices=(-f) ;;
    --program | --seed | --start | --step | --break | --timeout | -j | --jobs) choices=(-W '') ;;
    *)
      ((COMP_CWORD == 1)) || commands=
      if [[ $word == -* ]]; then
        choices=(-W "$options -h --help")
      else
        choices=(-f -W "$commands $programs")
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen "${choices[@]}" -- "$word")
}

complete -o filenames -F _typein typein
