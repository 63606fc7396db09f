@echo off
rem Run the tests. Arguments go to pytest.
setlocal
set "launcher=python"
where /q py && set "launcher=py -3"
%launcher% "%~dp0bootstrap.py" test %*
