"""The parts of examples/python/understudy.py that its example does not use. It runs where that has run."""
import json
import math
import pathlib
import subprocess
import unittest

import balance
import understudy


class BindingTest(unittest.TestCase):
    def test_a_restored_clone_plays_the_same(self):
        graph = understudy.Graph(pathlib.Path("balance.graph").read_bytes(), balance.declare_schema())
        graph.start_learning(target_win_rate=0.5)
        clone = understudy.Clone(graph, seed=2 ** 63)
        situations = [(0.2 * math.sin(step / 9), 0) for step in range(200)]
        state = clone.save()
        first = [clone.act(situation) for situation in situations]
        clone.reward(1)
        clone.restore(state)
        self.assertEqual([clone.act(situation) for situation in situations], first)
        self.assertEqual({one.action_name for one in first}, {"left", "rest", "right"})
        self.assertAlmostEqual(sum(clone.explain().probabilities.values()), 1)
        self.assertEqual(clone.explain().player, "stand-in")
        graph.save("again.graph")
        understudy.Graph("again.graph", balance.declare_schema())

    def test_another_schema_raises_with_the_attribute(self):
        schema = balance.declare_schema()
        schema.add_category("hand", ["left", "right"])
        with self.assertRaisesRegex(understudy.Error, '"hand"') as caught:
            understudy.Graph("balance.graph", schema)
        self.assertEqual(caught.exception.status, understudy.Status.MISMATCH)

    def test_controls_are_binned(self):
        schema = understudy.Schema("pad", 60)
        schema.add_stick("move")
        schema.add_axis("brake", 0, 255)
        schema.add_button("fire")
        schema.set_bins("move", directions=4)
        with understudy.Recorder("pads", "one") as recorder:
            recorder.add_track(schema, "stand-in", understudy.Kind.SCRIPTED)
            recorder.record([], [0.5, 0.9, 255, 1])
            path = recorder.sync()
        with self.assertRaises(understudy.Error):
            recorder.reward(1)
        subprocess.run(["understudy", "export", path, "--out", "pad.csv"], check=True)
        self.assertIn("move:N+brake:pos+fire", pathlib.Path("pad.csv").read_text())

    def test_a_clone_of_telemetry_plays_back_the_logged_stick(self):
        log = pathlib.Path("../examples/telemetry.jsonl")
        subprocess.run(f"understudy import {log} --out duels --fps 30 --time ts --on-change --category weapon"
                       " --stick move=pad.stick.0,pad.stick.1 --button fire=pad.a --button dodge=pad.b"
                       " --ignore muzzle_flash --ignore debug"
                       " && understudy learn duels --player rusher --out rusher.graph", shell=True, check=True)
        rows = [row for row in map(json.loads, log.read_text().splitlines()) if row["player"] == "rusher"]
        logged = {tuple(row["pad"]["stick"]) for row in rows if "stick" in row.get("pad", {})}

        schema = understudy.Schema("duel", 30)
        schema.add_category("enemy.state", ["calm", "aiming", "reloading"])
        schema.add_number("enemy.distance")
        schema.add_category("weapon", [str(weapon) for weapon in range(20)])
        schema.add_button("dodge")
        schema.add_stick("move")
        schema.add_button("fire")
        clone = understudy.Clone(understudy.Graph("rusher.graph", schema))
        played = [clone.act((step // 20 % 3, 9 - step // 30 % 8, 7)).controls for step in range(900)]
        sticks = {(x, y) for _, x, y, _ in played}
        self.assertGreater(len(sticks), 10)
        self.assertLessEqual(sticks, logged)
        self.assertEqual({fire for *_, fire in played}, {0, 1})


unittest.main()
