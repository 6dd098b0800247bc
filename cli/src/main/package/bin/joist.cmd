@echo off
rem Runs the installed Joist.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if exist "%~dp0..\runtime\bin\java.exe" set "JAVA=%~dp0..\runtime\bin\java.exe"
"%JAVA%" "@%~dp0..\lib\jvm.options" %JOIST_OPTS% -jar "%~dp0..\lib\joist-cli.jar" %*
exit /b %ERRORLEVEL%
