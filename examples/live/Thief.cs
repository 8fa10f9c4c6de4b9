// A thief goes for a chest, and keeps away from a dog. The bug: it fears the dog from further off than the chest lies.
//
//   mcs -r:System.Numerics Thief.cs ../../recorders/Feelforce.cs && mono Thief.exe [PORT [SECONDS]]
using System;
using System.Numerics;
using System.Threading;
using Feelforce;

static class Thief
{
    const float Dt = 1f / 60, MaxSpeed = 5, SlowRadius = 3, Gain = 8, Fear = 120;
    static readonly Vector2 Chest = new Vector2(10, 2), Dog = new Vector2(12, 2);

    // In Unity and Godot, the engine's vectors need no such step.
    static Vec Of(Vector2 vector) => new Vec(vector.X, vector.Y);

    static Vector2 Arrive(Vector2 gap, Vector2 velocity) =>
        Gain * (gap * MaxSpeed / Math.Max(gap.Length(), SlowRadius) - velocity);

    static Vector2 Flee(Vector2 away, float panicRadius) =>
        away.Length() < panicRadius ? Vector2.Normalize(away) * Fear * (1 - away.Length() / panicRadius) : Vector2.Zero;

    static void Main(string[] words)
    {
        int port = words.Length > 0 ? int.Parse(words[0]) : 7878;
        int seconds = words.Length > 1 ? int.Parse(words[1]) : int.MaxValue;
        Vector2 position = Vector2.Zero, velocity = Vector2.Zero;
        using (var trace = new Recorder(port: port))
        {
            for (int frame = 0; frame * Dt < seconds; ++frame)
            {
                Vector2 arrive = Arrive(Chest - position, velocity);
                Vector2 flee = Flee(position - Dog, trace.Param("panic_radius", 7f, 0, 10));
                trace.Agent(frame / 60.0, "thief", Of(position)).Velocity(Of(velocity)).Target(Of(Chest))
                    .Value("max_speed", MaxSpeed).Force("arrive", Of(arrive)).Force("flee", Of(flee));
                velocity += (arrive + flee) * Dt;
                position += velocity * Dt;
                Thread.Sleep(TimeSpan.FromSeconds(Dt));
            }
        }
    }
}
