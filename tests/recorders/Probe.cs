// The probe that test_recorders.py describes. It is compiled as Unity would, with stand-ins for Unity's vectors.
using System;
using System.Diagnostics;
using System.Threading;
using Feelforce;
using UnityEngine;

namespace UnityEngine
{
    public struct Vector2 { public float x, y; }
    public struct Vector3 { public float x, y, z; }
    public struct Quaternion { public float x, y, z, w; }
}

static class Probe
{
    static void Main(string[] words)
    {
        var trace = int.TryParse(words[0], out int port) ? new Recorder("unity", port: port) : new Recorder("unity", words[0]);
        var spent = new Stopwatch();
        float gain = 0.5f;
        for (int frame = 0; frame < int.Parse(words[1]); ++frame)
        {
            spent.Start();
            gain = trace.Param("gain", gain, 0, 20);
            for (int agent = 0, agents = int.Parse(words[2]); agent < agents; ++agent)
            {
                var position = new Vector3 { x = (float)(frame + 1.0 / 3), y = agent, z = 1.25e-9f };
                var seek = new Vector3 { x = float.NaN, y = float.PositiveInfinity, z = -2.5f };
                trace.Agent(frame / 60.0, "Jörg \"" + agent + "\"\\", position).Velocity(position).Value("gain", gain).Force("seek", seek);
            }
            spent.Stop();
            Thread.Sleep(int.Parse(words[3]));
        }
        trace.Dispose();
        Console.WriteLine($"dropped {trace.Dropped} microseconds {spent.Elapsed.Ticks / 10}");
    }
}
