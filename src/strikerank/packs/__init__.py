"""Content as inert TOML, and its loader. Users' packs load exactly like the ones beside this file."""
