@echo off
rem Start the game. Arguments go to `guessgame serve`.
setlocal
set "launcher=python"
where /q py && set "launcher=py -3"
%launcher% "%~dp0bootstrap.py" serve %*
