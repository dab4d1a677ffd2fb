# shellcheck shell=bash
# Completion for pitwall. The commands and options are read from the program's own --help.

_pitwall_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$cur")
}

_pitwall_images() {
    _filedir '@(ssd|dsd|sdd|ddd|fsd|mmb|adf|adl|adm|ads|hfe|uef|csw|bas|lap|zip|gz)'
}

# The value of the option $1, which --help shows as $2.
_pitwall_value() {
    case $1=$2 in
    --model=*) _pitwall_offer 'b b-1770 master' ;;
    --firmware=*) _pitwall_offer 'acorn open' ;;
    --format=*) _pitwall_offer 'ssd dsd sdd ddd adf adl hfe fsd uef csw bas' ;;
    --cpu=*) _pitwall_offer '6502 65c12' ;;
    --tracks=*) _pitwall_offer '40 80' ;;
    --rom=*)
        if [[ $cur == *=* ]]; then
            cur=${cur#*=}
            _filedir
        else
            compopt -o nospace 2>/dev/null
            _pitwall_offer "$(echo {0..15}=)"
        fi
        ;;
    *=IMAGE) _pitwall_images ;;
    *=DIR) _filedir -d ;;
    *=FILE) _filedir ;;
    esac
}

_pitwall() {
    local cur prev words cword split
    _init_completion -s || return
    local program=${1/#\~/$HOME} command=() commands
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  pitwall \([a-z][a-z]*\).*/\1/p')
    if ((cword > 1)) && [[ $'\n'$commands$'\n' == *$'\n'"${words[1]}"$'\n'* ]]; then
        command=("${words[1]}")
        [[ ${words[1]} == disc && $cword -gt 2 ]] && command+=("${words[2]}")
    fi

    local option options
    options=$("$program" "${command[@]}" --help 2>/dev/null </dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[^ ]*\).*/\2/p')
    [[ $prev == -e ]] && prev=--execute
    while read -r option; do
        if [[ $option == "$prev"=* ]]; then
            _pitwall_value "$prev" "${option#*=}"
            return
        fi
    done <<<"$options"
    [[ $split == true ]] && return

    case ${command[*]}:$cword:$cur in
    *:-*) _pitwall_offer "$(cut -d= -f1 <<<"$options")" ;;
    disc:2:*) _pitwall_offer 'ls get put new convert kept export' ;;
    laps:2:*) _pitwall_offer 'list export compare verify' ;;
    roms:2:*) _pitwall_offer 'list import fetch' ;;
    :1:*)
        _pitwall_images
        _pitwall_offer "$commands"
        ;;
    :* | disc\ *:3:*) _pitwall_images ;;
    dap:*) ;;
    *) _filedir ;;
    esac
}

complete -F _pitwall pitwall
