// The body diagram: each part shows the D20 rolls that hit it.

#import "common.typ": *

#let lay-figure(who, width, height) = {
  let edges(axis) = who.figure.map(part => (part.start, part.end).map(point => (
    point.at(axis) - part.thickness / 2 - 1, point.at(axis) + part.thickness / 2 + 1,
  ))).flatten()
  let (xs, ys) = (edges(0), edges(1))
  let (x0, y0) = (calc.min(..xs), calc.min(..ys))
  let (wide, high) = (calc.max(..xs) - x0, calc.max(..ys) - y0)
  let unit = calc.min(width / wide, height / high, 1.1pt)
  let spot(point) = ((point.at(0) - x0) * unit, (point.at(1) - y0) * unit)
  box(width: wide * unit, height: high * unit, {
    for part in who.figure {
      for (paint, more) in ((accent, 1.4pt), (tint, 0pt)) {
        let stroke = (paint: paint, thickness: part.thickness * unit + more, cap: "round")
        place(top + left, line(start: spot(part.start), end: spot(part.end), stroke: stroke))
      }
    }
    for part in who.figure {
      let (x, y) = spot(part.label)
      let roll = text(size: 7.2 * unit, weight: "bold", who.locations.at(part.location).melee)
      place(top + left, dx: x - 20pt, dy: y - 10pt, box(width: 40pt, height: 20pt, align(center + horizon, roll)))
    }
  })
}
