#!/usr/bin/env bash
# Clones each stand-in from six matches against builtin:normal, about 15 minutes, and compares both in fresh matches.
set -euo pipefail
understudy=${1:?give the path of understudy}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

wins() {
  "$understudy" match boxing "$1" builtin:normal --games 200 --seed 2 --out "$2" --json | jq '.wins[0] / 2'
}

echo "trainer   wins   clone wins   cosine"
for style in brawler counter outboxer novice; do
  "$understudy" match boxing "scripted:$style" builtin:normal --games 6 --seed 1 --out "$work/$style" >/dev/null
  "$understudy" learn "$work/$style" --player "$style" --out "$work/$style.graph" >/dev/null
  trainer=$(wins "scripted:$style" "$work/fresh-$style")
  clone=$(wins "$work/$style.graph" "$work/fresh-$style")
  cosine=$("$understudy" analyze "$work/fresh-$style" --out "$work/report" --json |
    jq --arg style "$style" '.compared[] | select(.kind == "clone") | .nearest | select(.name == $style) | .similarity')
  printf '%-8s %4.0f%% %11.0f%% %8.3f\n' "$style" "$trainer" "$clone" "${cosine:-nan}"
done
