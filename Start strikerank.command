#!/bin/sh
# Double-click on macOS to open the table.

# Terminal may be set to close the window as soon as this ends.
fail() {
    printf '\nPress Return to close this window.\n' >&2
    read -r _
    exit "$1"
}

start="$(dirname "$0")/start.py"
if [ ! -f "$start" ]; then
    echo "Keep this file in the strikerank folder, next to start.py, and open it there." >&2
    fail 1
fi

# After PATH come python.org's, Homebrew's and MacPorts' places, which PATH may lack.
for python in \
    "$(command -v python3)" \
    /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
    /opt/homebrew/bin/python3 /opt/homebrew/bin/python3.?? \
    /usr/local/bin/python3 /usr/local/bin/python3.?? \
    /opt/local/bin/python3.??
do
    # Apple's is too old, or a stub that offers to install the developer tools.
    if [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ]; then
        continue
    fi
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
        "$python" "$start" "$@"
        status=$?
        case $status in
            0 | 130) exit "$status" ;; # 130 is Ctrl-C
            *) fail "$status" ;;
        esac
    fi
done

echo "strikerank needs Python 3.11 or later, which is free." >&2
echo "Install it from https://www.python.org/downloads/ and then open this file again." >&2
fail 1
