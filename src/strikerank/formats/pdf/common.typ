// The look that both documents share. Strings from `data` are only ever shown, never evaluated.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#231f1c")
#let soft = rgb("#655c54")
#let accent = rgb("#7d2a1c")
#let tint = rgb("#f4eee4")
#let hair = 0.35pt + rgb("#bfb4a5")

#let caption(body) = text(size: 6.4pt, fill: soft, tracking: 0.04em, weight: "regular", upper(body))
#let dash(value) = if value == none { "–" } else { str(value) }

#let paper(size: 9.3pt, folio: context counter(page).display(), body) = {
  set document(title: data.title, date: auto)
  set text(font: "Libertinus Serif", size: size, fill: ink, number-type: "lining", number-width: "tabular")
  set par(leading: 0.5em, spacing: 0.6em)
  set page(
    paper: sys.inputs.paper,
    margin: (x: 13mm, top: 12mm, bottom: 16mm),
    footer: text(size: 7pt, fill: soft, grid(
      columns: (auto, 1fr),
      align: (left, right),
      column-gutter: 1em,
      [An unofficial game aid, made with strikerank. RuneQuest and Glorantha belong to Chaosium.], folio,
    )),
  )
  // A word too long for its column may break anywhere.
  show regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}0-9_]{24,}"): it => it.text.clusters().join(sym.zws)
  body
}

#let masthead(title, under, size: 25pt) = block(
  width: 100%, stroke: (bottom: 1.3pt + accent), inset: (bottom: 6pt), below: 7pt,
  grid(
    columns: (1fr, 24%),
    align: (left + bottom, right + bottom),
    column-gutter: 8pt,
    {
      text(size: if title.clusters().len() > 30 { size * 0.65 } else { size }, weight: "bold", fill: accent, dir: ltr, title)
      if under != "" { block(above: 9pt, emph(under)) }
    },
    caption(data.rules),
  ),
)

#let tick-box(ticked, side: 6pt) = box(width: side, height: side, baseline: 0.3pt, stroke: 0.45pt + soft, if ticked {
  place(line(start: (0%, 0%), end: (100%, 100%), stroke: 0.8pt + accent))
  place(line(start: (0%, 100%), end: (100%, 0%), stroke: 0.8pt + accent))
})

// In fives, for counting. More than a hundred would not be counted, so they get a line to write on.
#let boxes(count, ticked: 0, side: 7pt) = if count > 100 {
  box(width: 100%, height: side + 2pt, stroke: (bottom: hair), if ticked > 0 [#ticked lost])
} else {
  set par(leading: 2.2pt)
  range(calc.max(count, 0)).chunks(5).map(five => box(five.map(at => tick-box(at < ticked, side: side)).join())).join(" ")
  if ticked > count { text(size: 7pt, fill: accent)[ +#(ticked - count)] }
}

#let melee-apart(who) = who.locations.any(each => each.melee != each.missile)

// `check` draws a skill's experience box, where there is one.
#let weapon-table(who, check: none, pad: 3pt) = {
  let apart = who.weapons.any(each => each.parry != none)
  let rolls(line) = if line == none { ([],) * 4 } else {
    let chance = strong[#line.chance%]
    (if check == none { chance } else { box[#chance #check(line.skill)] }, line.critical, line.special, line.fumble)
  }
  let bands = ("Critical", "Special", "Fumble")
  let titles = if apart { ("Attack", ..bands, "Parry", ..bands) } else { ("Chance", ..bands) }
  let last = titles.len() + 4
  table(
    columns: (1.25fr, auto, auto, ..(auto,) * titles.len(), auto, 1fr),
    align: (x, y) => horizon + if x in (0, 2, last) { left } else if y > 0 and x in (3, if apart { 7 }) { right } else { center },
    inset: (x: if apart { 2.8pt } else { 6pt }, y: pad),
    stroke: (x, y) => (bottom: hair),
    fill: (x, y) => if x == 3 or (apart and x == 7) { tint },
    table.header(..("Weapon", "Rank", "Damage", ..titles, "HP", "").map(caption)),
    ..who.weapons.map(each => (
      strong(each.name),
      dash(each.rank),
      each.damage,
      ..rolls(each.attack),
      ..if apart { rolls(each.parry) },
      dash(each.hit_points),
      text(size: 0.85em, fill: soft, each.notes),
    )).flatten(),
  )
}
