// Finding `sh` on Windows. Git for Windows brings one, but by default puts only `git` on the PATH.

import fs from "node:fs";

export function findGitShell(env: NodeJS.ProcessEnv): string | undefined {
  const path = (env.PATH ?? "").split(";").filter(Boolean);
  // git.exe lies in `cmd` or in `mingw64/bin`.
  const besideGit = path.filter((folder) => fs.existsSync(`${folder}/git.exe`));
  const gits = [
    ...besideGit.flatMap((folder) => [`${folder}/..`, `${folder}/../..`]),
    ...(env.ProgramFiles ? [`${env.ProgramFiles}/Git`] : []),
    ...(env.LOCALAPPDATA ? [`${env.LOCALAPPDATA}/Programs/Git`] : []),
  ];
  // Unlike the one in `usr/bin`, the one in `bin` puts the Unix tools on the PATH.
  const shells = [...path.map((folder) => `${folder}/sh.exe`), ...gits.map((git) => `${git}/bin/sh.exe`)];
  return shells.find((shell) => fs.existsSync(shell));
}
