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
