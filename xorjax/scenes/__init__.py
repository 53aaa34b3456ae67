"""The built-in storyboards. A wheel holds them here; a checkout keeps them in its top-level scenes/."""

from xorjax.system.files import source_folders

__path__ += map(str, source_folders()[1:])
