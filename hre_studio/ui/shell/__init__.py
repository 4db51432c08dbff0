"""The main window: tabs, menus, files and what keeps work safe."""
