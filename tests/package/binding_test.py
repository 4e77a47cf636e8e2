"""The parts of examples/python/understudy.py that its example does not use. It runs where that has run."""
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


unittest.main()
