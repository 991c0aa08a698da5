import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const IMPORT_HOOK = "_passgate_imports";

interface Folders {
  checkout: string;
  /** This side's worktree, and those of all sides. */
  own: string;
  sides: string[];
}

/**
 * Writes the modules that make Python import the project from a side's worktree, once `folder` is on its
 * path. They check where each import resolves, so it does not matter which installer or interpreter pointed
 * it at the checkout.
 */
export function writeImportHook(folder: string, { checkout, own, sides }: Folders): void {
  const settings = `CHECKOUT, OWN, SIDES = ${JSON.stringify([checkout, own, sides])}\n`;
  writeFileSync(join(folder, `${IMPORT_HOOK}.py`), settings + HOOK);
  writeFileSync(join(folder, "sitecustomize.py"), SITE_CUSTOMIZE);
}

const SITE_CUSTOMIZE = `
import os, sys
import ${IMPORT_HOOK}
from importlib.machinery import PathFinder

${IMPORT_HOOK}.redirect_search_path()

# The installation may have a sitecustomize of its own, which this one hides.
later = sys.path[sys.path.index(os.path.dirname(__file__)) + 1:]
hidden = PathFinder.find_spec("sitecustomize", later)
if hidden and hidden.loader:
    from importlib.util import module_from_spec
    sys.modules["sitecustomize"] = module_from_spec(hidden)
    hidden.loader.exec_module(sys.modules["sitecustomize"])
`;

const HOOK = `
import os, sys
from importlib.machinery import PathFinder


def within(folder, path):
    return (path + os.sep).startswith(folder + os.sep)


real_folders = {}


def real_path(path):
    """This runs for every import, so each folder is resolved only once."""
    folder, name = os.path.split(os.path.abspath(path))
    if os.path.islink(path):
        return os.path.realpath(path)
    if folder not in real_folders:
        real_folders[folder] = os.path.realpath(folder)
    return os.path.join(real_folders[folder], name)


def own_copy(path):
    """This side's path for the project's code in the checkout. None for anything else, such as installed packages."""
    real = real_path(path)
    if not within(CHECKOUT, real) or any(within(side, real) for side in SIDES):
        return None
    rest = real[len(CHECKOUT):]
    if "site-packages" in rest.split(os.sep):
        return None
    on_a_side = any(os.path.exists(side + rest) and os.path.realpath(side + rest) != real for side in SIDES)
    return OWN + rest if on_a_side else None


def redirect_search_path():
    """The checkout's folders stay behind this side's, since they may hold the metadata of an editable install."""
    for entry in list(sys.path):
        own = os.path.isabs(entry) and own_copy(entry)
        if own and own not in sys.path:
            sys.path.insert(sys.path.index(entry), own)


copied = {}


def copied_from_checkout(packages):
    """The names that "pip install ." has copied into a folder of packages, each with the path that it came from."""
    if packages not in copied:
        copied[packages] = {}
        for entry in os.listdir(packages):
            if entry.endswith(".dist-info"):
                try:
                    copied[packages].update(names_from_checkout(os.path.join(packages, entry)))
                except (OSError, ValueError, KeyError):
                    pass
    return copied[packages]


def names_from_checkout(info):
    with open(os.path.join(info, "direct_url.json"), encoding="utf-8") as file:
        import json
        from urllib.parse import unquote, urlparse
        direct = json.load(file)
    url = urlparse(direct["url"])
    source = os.path.realpath(unquote(url.path[os.name == "nt":]))
    if url.scheme != "file" or not within(CHECKOUT, source) or direct.get("dir_info", {}).get("editable"):
        return {}
    with open(os.path.join(info, "RECORD"), encoding="utf-8") as file:
        return {line.split("/")[0].split(".")[0]: source for line in file}


def folders_for_copy(name, home):
    """Where this side has the source of a package that was installed from the checkout."""
    if os.path.basename(home) not in ("site-packages", "dist-packages") or not os.path.isdir(home):
        return None
    source = copied_from_checkout(home).get(name)
    if not source:
        return None
    # A wheel is usually built into the project's dist folder. It may also be a vendored one, with no source here.
    is_archive = os.path.isfile(source)
    project = own_copy(os.path.dirname(os.path.dirname(source)) if is_archive else source)
    folders = project and [os.path.join(project, layout) for layout in ("src", "", "lib", "python")]
    return None if is_archive and not (folders and find_in(name, folders)) else folders


def find_in(name, folders):
    spec = PathFinder.find_spec(name, folders)
    if spec and not spec.has_location:
        # A namespace package would look for its folders on sys.path again.
        leaf = name.rpartition(".")[2]
        spec.submodule_search_locations = [os.path.join(folder, leaf) for folder in folders]
    return spec


def own_spec(name, spec):
    locations = spec.submodule_search_locations
    if not spec.has_location:
        if locations is None:
            return spec
        own = [copy for copy in map(own_copy, locations) if copy and copy not in locations]
        folders = locations and folders_for_copy(name, os.path.dirname(list(locations)[0]))
        own += [os.path.join(folder, name) for folder in folders or []]
        if own:
            spec.submodule_search_locations = own + list(locations)
        return spec

    own = own_copy(spec.origin)
    if own and os.path.exists(own):
        from importlib.util import spec_from_file_location
        return spec_from_file_location(name, own)
    home = os.path.dirname(own or spec.origin)
    home = home if locations is None else os.path.dirname(home)
    folders = [home] if own else folders_for_copy(name, home)
    if not folders:
        return spec
    found = find_in(name, folders)
    if found:
        return found
    raise ModuleNotFoundError(
        "No module named %r in this side's worktree, and %s is your checkout's code. "
        "Install it for each side, as with 'setup: pip install -e .'" % (name, spec.origin),
        name=name,
    )


class OwnCodeFinder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(cls) + 1:]:
            spec = hasattr(finder, "find_spec") and finder.find_spec(name, path, target)
            if spec:
                return own_spec(name, spec)
        return None


sys.meta_path.insert(0, OwnCodeFinder)
`;
