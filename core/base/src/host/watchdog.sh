# Ends a check when the process that runs it cannot, as after SIGKILL. That process holds the other end of standard
# input. It sends the id of the check's session, and then an empty line if the check ends by itself.
read -r session || exit
read -r _ && exit
kill -s KILL -- "-$session"
# A program such as `timeout` makes a process group of its own. Linux lists each process's group and session.
for stat in /proc/[0-9]*/stat; do
  read -r line <"$stat" || continue
  set -- ${line##*) }
  [ "$4" = "$session" ] && kill -s KILL -- "-$3"
done
