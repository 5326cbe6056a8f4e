import json

BLOCK = "Marsh <i>Stalker</i> <script>\nSTR 12 CON 11 SIZ 12 POW 9 DEX 12\nBite 40% 1D6 SR 8\n"


def actor(padding=0):
    own = {name: {"value": 12} for name in ("strength", "constitution", "size", "dexterity", "power")}
    ring = {"name": "Ring", "type": "gear", "system": {"gmNotes": "It is cursed."}}
    return json.dumps(
        {"name": "Toll Keeper", "img": "/" * padding, "system": {"characteristics": own}, "items": [ring]}
    )


def test_pasted_text_stays_text(gm):
    html = gm.post("/preview", {"text": BLOCK}).html
    assert ("<script>" in html, 'value="Marsh Stalker &lt;script&gt;"' in html) == (False, True)


def test_an_actor_of_five_megabytes_is_taken_and_a_larger_one_refused(gm):
    assert "Toll Keeper" in gm.post("/preview", {"text": actor(5_000_000)}).html
    assert "5 MB" in gm.post("/do/import-creatures", {"text": actor(5_300_000)}).problem


def test_gm_notes_are_kept_for_the_gm_and_are_in_no_download(gm):
    gm.line_up()
    *_, keeper = gm.do("import-creatures", text=actor(), to="foes").creatures
    assert any("It is cursed." in gm.dialog(f"creature:{keeper}:{tab}").html for tab in ("state", "numbers", "kit"))
    for to in ("toml", "statblock", "foundry"):
        file = gm.get(f"/export/{to}?creature={keeper}").html
        assert ("Toll Keeper" in file, "cursed" in file) == (True, False)
    assert gm.get("/export/toml?creature=nobody").status == 404


def test_each_block_joins_a_fight_in_its_own_number(gm):
    before = len(gm.line_up())
    text = BLOCK.replace("<script>", "(x3)") + "\n" + BLOCK.replace("Marsh", "Reed")
    assert len(gm.do("import-creatures", text=text, to="foes").creatures) == before + 4
