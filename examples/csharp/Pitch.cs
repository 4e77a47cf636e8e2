// Runs Goalkeeper.cs under plain Mono, in place of the engine. A real project needs none of this file.
using System;
using System.IO;
using System.Reflection;
using UnityEngine;

static class Pitch {
  const int Shots = 300;

  /// <summary>With a graph's path, its clone keeps goal. With none, a script does, and is recorded.</summary>
  static int Main(string[] arguments) {
    var keeper = new Goalkeeper { ball = new Transform(), player = "stand-in", kind = Understudy.Kind.Scripted };
    if (arguments.Length > 0) keeper.brain = new TextAsset { bytes = File.ReadAllBytes(arguments[0]) };
    try {
      Send(keeper, "Start");
      var random = new Random(arguments.Length);
      int saves = 0;
      for (int shot = 0; shot < Shots; ++shot) saves += Shoot(keeper, random) ? 1 : 0;
      if (keeper.brain != null) {
        byte[] savedGame = keeper.SaveGame();
        Shoot(keeper, random);
        keeper.LoadGame(savedGame);
        Console.WriteLine("The clone's last move:\n{0}\n", keeper.Explain());
      }
      Send(keeper, "OnDestroy");
      Console.WriteLine("{0} saved {1}% of the shots", keeper.brain != null ? "the clone" : "the stand-in",
                        100 * saves / Shots);
      return 0;
    } catch (TargetInvocationException failure) {
      Console.Error.WriteLine(failure.InnerException.Message);
      return 2;
    }
  }

  static bool Shoot(Goalkeeper keeper, Random random) {
    float aim = (float)(random.NextDouble() * 7 - 3.5);
    for (int frame = 0; frame < 50; ++frame) {
      keeper.ball.position = new Vector3 { x = aim, z = 11 - frame * 0.22f };
      float gap = aim - keeper.transform.position.x;
      if (frame > 8 && random.Next(3) == 0) Input.Horizontal = Math.Abs(gap) < 0.25f ? 0 : Math.Clamp(gap, -1, 1);
      Send(keeper, "FixedUpdate");
    }
    bool saved = Math.Abs(aim - keeper.transform.position.x) < 0.6f;
    keeper.OnShot(saved);
    return saved;
  }

  static void Send(MonoBehaviour script, string message) =>
      script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
}

namespace UnityEngine {

  public struct Vector3 {
    public float x, y, z;
  }

  public class Transform {
    public Vector3 position;

    public void Translate(float x, float y, float z) {
      position = new Vector3 { x = position.x + x, y = position.y + y, z = position.z + z };
    }
  }

  public class MonoBehaviour {
    public readonly Transform transform = new Transform();
  }

  public class TextAsset {
    public byte[] bytes;
  }

  public static class Time {
    public const float fixedDeltaTime = 0.02f;
  }

  public static class Application {
    public const string persistentDataPath = ".";
  }

  public static class Input {
    public static float Horizontal;

    public static float GetAxis(string name) => Horizontal;
  }

}
