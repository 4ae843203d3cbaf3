from gmtool.cli import run

run()
