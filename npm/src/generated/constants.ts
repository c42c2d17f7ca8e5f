// Generated from the core by `make generate`. Do not edit.

export const VERSION: string = "0.2.0";

export const GIT_SETTINGS = {
  "GIT_TERMINAL_PROMPT": "0",
  "GIT_OPTIONAL_LOCKS": "0",
  "LC_ALL": "C"
};

export const GIT_WITHHELD = [
  "GIT_DIR",
  "GIT_INDEX_FILE",
  "GIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_PREFIX",
  "GIT_OBJECT_DIRECTORY"
];

export const WATCHDOG: string = "# Ends a check when the process that runs it cannot, as after SIGKILL. That process holds the other end of standard\n# input. It sends the id of the check's session, and then an empty line if the check ends by itself.\nread -r session || exit\nread -r _ && exit\nkill -s KILL -- \"-$session\"\n# A program such as `timeout` makes a process group of its own. Linux lists each process's group and session.\nfor stat in /proc/[0-9]*/stat; do\n  read -r line <\"$stat\" || continue\n  set -- ${line##*) }\n  [ \"$4\" = \"$session\" ] && kill -s KILL -- \"-$3\"\ndone\n";
