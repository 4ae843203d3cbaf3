# How PyInstaller builds the program that needs no Python. See "The program" in docs/development.md.
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

FIND_THEIR_OWN_MODULES = ("apprise", "chardet", "selectolax", "tomli", "tzdata")

root = Path(SPECPATH).parent
package = root / "gmtool"
own_files = [
    (str(file), str(file.parent.relative_to(root)))
    for file in package.rglob("*")
    if file.is_file() and file.suffix not in (".py", ".pyc")
]
# Commands import their use cases late, and the console finds its screens by itself.
own_modules = [".".join(file.relative_to(root).with_suffix("").parts) for file in package.rglob("[!_]*.py")]
# A library that mypyc compiled, such as tomli, keeps its code in a module with a random name.
compiled_modules = [file.name.partition(".")[0] for file in Path(sysconfig.get_path("platlib")).glob("*__mypyc.*")]

found = Analysis(
    [str(package / "program.py")],
    pathex=[str(root)],
    datas=[
        *own_files,
        (str(root / "templates"), "gmtool/publish/templates"),
        (str(root / "docs"), "gmtool/web/docs"),
        *copy_metadata("gmtool"),
        # Apprise looks for its services among its own files.
        *collect_data_files("apprise", include_py_files=True),
        *collect_data_files("chardet"),
        *collect_data_files("tzdata"),
    ],
    hiddenimports=[
        *own_modules,
        *(module for name in FIND_THEIR_OWN_MODULES for module in collect_submodules(name)),
        *compiled_modules,
    ],
    excludes=["tkinter", "mypy", "hypothesis", "pytest", "PIL"],
)
EXE(PYZ(found.pure), found.scripts, found.binaries, found.datas, name="gmtool", console=True, upx=False)
