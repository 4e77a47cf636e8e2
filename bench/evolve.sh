#!/usr/bin/env bash
# Times the whole default `evolve` on one thread and on two, and then measures the other figures of docs/guards.md.
# Fails if it takes over 60 s on two, gains less than 1.7 times from the second, or writes anything different.
set -euo pipefail
understudy=${1:?give the path of understudy}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the wall and processor seconds of the fastest of three runs.
timed() {
  local TIMEFORMAT='%R %U'
  for _ in 1 2 3; do
    { time "$understudy" evolve --out "$work/$1.json" --threads "$1" >/dev/null; } 2>&1
  done | sort -n | sed -n 1p
}

measure() {
  "$understudy" evolve --out "$work/guards.json" --json "$@" | jq -r --arg name "${*//$work\//}" '
    def tenths: . * 10 | round / 10;
    "\($name)", (.damage | to_entries[] | "  \(.key) \(.value | "\(.mean | tenths) (\(.low | tenths) to \(.high | tenths))")"),
    "  flaws \(.flaws | map_values(tenths)), mean behaviour \(.mean_behaviour), error \(.error)"'
}

read -r one one_cpu < <(timed 1)
read -r two two_cpu < <(timed 2)
cmp "$work/1.json" "$work/2.json"
cmp "$work/1.html" "$work/2.html"
echo "one thread $one s ($one_cpu s of processor), two $two s ($two_cpu s), with the same output"

measure --method paper
measure --method robust
cp "$work/guards.json" "$work/robust.json"
for difficulty in expert intermediate beginner; do measure --difficulty $difficulty; done
cp "$work/guards.json" "$work/beginner.json"
"$understudy" experiment wolf scripted:strafer --vs builtin --vs hgnn --vs gagnn --vs "$work/robust.json" \
  --vs "$work/beginner.json" --trials 1000 --out "$work/castle" | sed -n '/^  Damage taken/,+4p'

awk -v one="$one" -v two="$two" 'BEGIN {
  printf "%.2f times as fast on two threads (target: 1.7), in %.1f s (budget: 60)\n", one / two, two
  exit !(two <= 60 && one / two >= 1.7)
}'
