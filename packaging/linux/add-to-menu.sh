#!/bin/sh
# Puts this folder's program in the user's application menu. Run it again after moving the folder.
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
case $folder in *[\"\`\$\\%\&\|]*)
    echo 'Move the folder to a path without any of: " ` $ \ % & |' >&2
    exit 1
esac
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
sed "s|@FOLDER@|$folder|" "$folder/cptp-reviewer.desktop" >"$menu/cptp-reviewer.desktop"
echo "Added $menu/cptp-reviewer.desktop"
