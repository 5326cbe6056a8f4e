"""The functions behind `import strikerank`, which the command line calls too. No rule lives here."""
