@echo off
rem Puts this folder's program in the Start menu and on the desktop. Run it again after moving the folder.
setlocal
set "CPTP_PROGRAM=%~dp0cptp-reviewer.exe"
powershell -NoProfile -Command "foreach ($place in 'Programs', 'Desktop') { $link = (New-Object -ComObject WScript.Shell).CreateShortcut((Join-Path ([Environment]::GetFolderPath($place)) 'CPTP Reviewer.lnk')); $link.TargetPath = $env:CPTP_PROGRAM; $link.Save() }"
