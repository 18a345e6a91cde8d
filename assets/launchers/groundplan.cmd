@echo off
rem The command line of the packaged app. It runs on the app's own Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
set "GROUNDPLAN_APP=%~dp0..\..\Groundplan.exe"
"%GROUNDPLAN_APP%" "%~dp0..\app\bin\groundplan.js" %*
exit /b %errorlevel%
