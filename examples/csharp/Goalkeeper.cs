using System;
using Understudy;
using UnityEngine;

/// <summary>A Unity script. With no brain, the player keeps goal and is recorded; with one, their clone does.</summary>
public class Goalkeeper : MonoBehaviour {
  public TextAsset brain;  // A .graph file, renamed to end in .bytes.
  public Transform ball;
  public string player = "player";
  public Kind kind = Kind.Human;

  const float Speed = 7;
  readonly double[] situation = new double[2];
  readonly double[] controls = new double[1];
  Recorder recorder;
  Clone clone;

  void Start() {
    double fps = Math.Round(1 / Time.fixedDeltaTime);
    using (Schema schema = new Schema("penalties", fps).Number("ball_across").Number("ball_away").Axis("run")) {
      schema.Bins("run", deadZone: 0.15, strengths: 2);
      if (brain != null) {
        using (var graph = new Graph(brain.bytes, schema)) clone = new Clone(graph, seed: 1);
      } else {
        recorder = new Recorder(Application.persistentDataPath + "/takes", "penalties");
        recorder.AddTrack(schema, player, kind);
      }
    }
  }

  // Not Update(): a clone's timing is counted in frames, so they must come at a fixed rate.
  void FixedUpdate() {
    situation[0] = ball.position.x - transform.position.x;
    situation[1] = ball.position.z - transform.position.z;
    if (clone != null) {
      clone.Act(situation, controls);
    } else {
      controls[0] = Input.GetAxis("Horizontal");
      recorder.Record(0, situation, controls);
    }
    transform.Translate((float)controls[0] * Speed * Time.fixedDeltaTime, 0, 0);
  }

  public void OnShot(bool saved) {
    clone?.Reward(saved ? 1 : -1);
    recorder?.Reward(0, saved ? 1 : -1);
  }

  public string Explain() => clone?.Explain();

  public byte[] SaveGame() {
    var state = new byte[clone.StateSize];
    clone.Save(state);
    return state;
  }

  public void LoadGame(byte[] state) => clone.Restore(state);

  void OnDestroy() {
    clone?.Dispose();
    recorder?.Finish();
  }
}
