@echo off
rem Runs a hook with the native executable, or with the wasm command if that cannot run here.
if not "%~1"=="hook" exit /b 2
if exist "%~dp0win32-x64\planrail.exe" "%~dp0win32-x64\planrail.exe" %* 2>nul && exit /b 0
node "%~dp0..\planrail.js" %*
