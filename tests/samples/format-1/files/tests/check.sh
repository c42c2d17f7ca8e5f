grep -q new src/app.txt
