@echo off
rem Double-click on Windows to open the table.
setlocal DisableDelayedExpansion
title strikerank

rem Opened from inside a zip, this file is unpacked alone.
if not exist "%~dp0start.py" goto zipped

set "found="
call :try py -3
call :try python
call :try python3
rem The installer leaves Python off PATH unless a box is ticked.
for /d %%D in ("%LocalAppData%\Programs\Python\Python3*" "%ProgramFiles%\Python3*") do call :try "%%~D\python.exe"
if not defined found goto missing

rem "call", because some Pythons on PATH are batch files, which would never return.
call %found% "%~dp0start.py" %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0
rem Ctrl-C is not an error.
if "%status%"=="130" exit /b 130
goto fail

:try
if defined found exit /b
rem Run it, since the Microsoft Store's stub is on PATH even with no Python installed.
call %* -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>&1
if "%errorlevel%"=="0" set found=%*
exit /b

:zipped
echo strikerank has to be unzipped first.
echo Right-click the zip file, choose "Extract All", and open this file in the new folder.
set "status=1"
goto fail

:missing
echo strikerank needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/ and then open this file again.
set "status=1"

:fail
echo.
pause
exit /b %status%
