// Sends a game's agents to feelforce, or to a file. Copy this file into your game: it needs only C# 7.
//
//   using Feelforce;
//   static readonly Recorder trace = new Recorder("unity");
//   trace.Agent(Time.time, name, transform.position).Velocity(velocity).Target(goal).Force("seek", seek);
//
// Use a recorder from one thread at a time, and call Dispose when the game stops.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

namespace Feelforce
{
    /// <summary>Unity's and Godot's vectors and quaternions turn into this by themselves.</summary>
    public struct Vec
    {
        internal readonly double X, Y, Z, W;
        internal readonly int Count;

        Vec(double x, double y, double z, double w, int count) { X = x; Y = y; Z = z; W = w; Count = count; }
        public Vec(double x, double y) : this(x, y, 0, 0, 2) { }
        public Vec(double x, double y, double z) : this(x, y, z, 0, 3) { }
        public Vec(double x, double y, double z, double w) : this(x, y, z, w, 4) { }

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec(UnityEngine.Vector2 v) => new Vec(v.x, v.y);
        public static implicit operator Vec(UnityEngine.Vector3 v) => new Vec(v.x, v.y, v.z);
        public static implicit operator Vec(UnityEngine.Quaternion q) => new Vec(q.x, q.y, q.z, q.w);
#elif GODOT
        // Godot 3 has x where Godot 4 has X, and both have an indexer.
        public static implicit operator Vec(Godot.Vector2 v) => new Vec(v[0], v[1]);
        public static implicit operator Vec(Godot.Vector3 v) => new Vec(v[0], v[1], v[2]);
#if GODOT4_OR_GREATER
        public static implicit operator Vec(Godot.Quaternion q) => new Vec(q[0], q[1], q[2], q[3]);
#endif
#endif
    }

    /// <summary>Adds columns to the row that Agent has just begun.</summary>
    public struct Row
    {
        readonly StringBuilder text;  // Null if the row is dropped.

        internal Row(StringBuilder text) { this.text = text; }

        public Row Velocity(Vec value) => Value("velocity", value);
        public Row Target(Vec point) => Value("target", point);
        public Row Rotation(Vec quaternion) => Value("rotation", quaternion);
        public Row Radius(double value) => Value("radius", value);
        public Row Mass(double value) => Value("mass", value);
        public Row Kind(string name) => Value("kind", name);
        public Row State(string name) => Value("state", name);
        public Row Force(string name, Vec applied) => text == null ? this : Value("force." + name + ".applied", applied);
        /// <summary>For a force that the game may cut down: what it asked for, and what it got.</summary>
        public Row Force(string name, Vec asked, Vec applied) =>
            text == null ? this : Value("force." + name + ".asked", asked).Force(name, applied);

        public Row Value(string column, double value) { Reopen(column)?.Number(value).Append("}\n"); return this; }
        public Row Value(string column, Vec value) { Reopen(column)?.Vector(value).Append("}\n"); return this; }
        public Row Value(string column, string value) { Reopen(column)?.Quoted(value).Append("}\n"); return this; }

        StringBuilder Reopen(string column)
        {
            if (text == null || text.Length == 0) return null;
            text.Length -= 2;
            return text.Append(',').Quoted(column).Append(':');
        }
    }

    public sealed class Recorder : IDisposable
    {
        // While this many bytes wait for a slow viewer, whole frames are dropped.
        const int MostWaiting = 4 << 20;
        const double RetrySeconds = 1, ClosingSeconds = 1;
        static readonly Regex SetName = new Regex("\"set\"\\s*:\\s*\"([^\"]*)\"");
        static readonly Regex SetValue = new Regex("\"value\"\\s*:\\s*([-+.0-9eE]+)");

        sealed class Slider { public double Given, Value, Min, Max, Declared = double.NaN; }

        readonly string engine, fileName, address;
        readonly int port;
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Dictionary<string, Slider> sliders = new Dictionary<string, Slider>();
        readonly StringBuilder frame = new StringBuilder();
        readonly List<byte> received = new List<byte>();
        readonly byte[] inbox = new byte[4096];
        readonly Queue<byte[]> waiting = new Queue<byte[]>();
        FileStream file;
        Socket socket;
        int waitingBytes, sentOfFirst;
        double nextTry, frameTime = double.NaN;
        long toldDropped;
        bool keepsRows;

        /// <summary>How many rows were not sent.</summary>
        public long Dropped { get; private set; }

        /// <summary>Starts the file afresh, or with no file looks for `feelforce listen` once a second.</summary>
        public Recorder(string engine = "", string file = "", int port = 7878, string address = "127.0.0.1")
        {
            this.engine = engine;
            fileName = file;
            this.port = port;
            this.address = address;
        }

        /// <summary>Call for each agent at each frame, with the frame's time in seconds.</summary>
        public Row Agent(double time, string id, Vec position)
        {
            if (time != frameTime || frame.Length > MostWaiting) Flush();
            frameTime = time;
            if (!keepsRows) { ++Dropped; return default(Row); }
            frame.Append("{\"time\":").Number(time).Append(",\"id\":").Quoted(id);
            return new Row(frame.Append(",\"position\":").Vector(position).Append("}\n"));
        }

        public Row Agent(double time, long id, Vec position) =>
            Agent(time, id.ToString(CultureInfo.InvariantCulture), position);

        /// <summary>Call at each frame. Gives the value, or what its slider was set to since the game last changed it.</summary>
        public double Param(string name, double value, double min, double max)
        {
            if (!sliders.TryGetValue(name, out Slider slider))
                sliders[name] = slider = new Slider { Given = value, Value = value, Min = min, Max = max };
            // A game that keeps the value in a float hands it back rounded.
            if (value != slider.Given && (float)value != (float)slider.Value) slider.Value = value;
            slider.Given = value;
            return slider.Value;
        }

        public float Param(string name, float value, float min, float max) => (float)Param(name, (double)value, min, max);

        /// <summary>Sends the rows so far and takes in sliders' values. A new frame's first row does this too.</summary>
        public void Flush()
        {
            try
            {
                if (!IsOpen && clock.Elapsed.TotalSeconds >= nextTry) Open();
                if (HasRoom) Declare();
                QueueFrame();
                if (socket != null) Receive();
                if (IsOpen) Send();
            }
            catch (Exception error)  // Whatever is wrong with the file or the link, the game goes on.
            {
                if (!(error is SocketException)) Console.Error.WriteLine("feelforce: " + error.Message);
                Disconnect();
            }
            keepsRows = HasRoom;
        }

        /// <summary>Sends the last frame, and waits at most a second for a slow viewer.</summary>
        public void Dispose()
        {
            double deadline = clock.Elapsed.TotalSeconds + ClosingSeconds;
            nextTry = double.PositiveInfinity;
            for (Flush(); waitingBytes > 0 && clock.Elapsed.TotalSeconds < deadline; Flush()) Thread.Sleep(1);
            Disconnect();
        }

        bool IsOpen => file != null || socket != null;
        bool HasRoom => IsOpen && waitingBytes < MostWaiting;

        void Open()
        {
            // Opening a file again would empty it.
            nextTry = fileName != "" ? double.PositiveInfinity : clock.Elapsed.TotalSeconds + RetrySeconds;
            if (fileName != "") file = new FileStream(fileName, FileMode.Create, FileAccess.Write, FileShare.Read, 1);
            else Connect();
            if (engine != "") frame.Append("{\"engine\":").Quoted(engine).Append("}\n");
        }

        void Connect()
        {
            var viewer = new IPEndPoint(IPAddress.Parse(address), port);
            socket = new Socket(viewer.AddressFamily, SocketType.Stream, ProtocolType.Tcp) { Blocking = false, NoDelay = true };
            try { socket.Connect(viewer); }
            catch (SocketException error) when (error.SocketErrorCode == SocketError.WouldBlock ||
                                                error.SocketErrorCode == SocketError.InProgress) { }
        }

        void Disconnect()
        {
            file?.Dispose();
            socket?.Close();
            file = null;
            socket = null;
            QueueFrame();
            foreach (byte[] bytes in waiting) Dropped += Regex.Matches(Encoding.UTF8.GetString(bytes), "\\{\"time\":").Count;
            waiting.Clear();
            received.Clear();
            toldDropped = waitingBytes = sentOfFirst = 0;
            keepsRows = false;
            foreach (Slider slider in sliders.Values) slider.Declared = double.NaN;
        }

        void Declare()
        {
            foreach (var named in sliders)
            {
                Slider slider = named.Value;
                if (slider.Declared == slider.Value || !Json.IsFinite(slider.Value)) continue;
                slider.Declared = slider.Value;
                frame.Append("{\"param\":").Quoted(named.Key).Append(",\"value\":").Number(slider.Value);
                frame.Append(",\"min\":").Number(slider.Min).Append(",\"max\":").Number(slider.Max).Append("}\n");
            }
            if (toldDropped != Dropped) frame.Append("{\"dropped\":").Number(Dropped).Append("}\n");
            toldDropped = Dropped;
        }

        void QueueFrame()
        {
            if (frame.Length == 0) return;
            byte[] bytes = Encoding.UTF8.GetBytes(frame.ToString());
            waiting.Enqueue(bytes);
            waitingBytes += bytes.Length;
            frame.Clear();
        }

        void Send()
        {
            while (waiting.Count > 0)
            {
                byte[] first = waiting.Peek();
                int sent = Write(first, sentOfFirst);
                waitingBytes -= sent;
                sentOfFirst += sent;
                if (sentOfFirst < first.Length) return;
                waiting.Dequeue();
                sentOfFirst = 0;
            }
        }

        int Write(byte[] bytes, int start)
        {
            int count = bytes.Length - start;
            if (file != null) { file.Write(bytes, start, count); return count; }
            if (!socket.Poll(0, SelectMode.SelectWrite)) return 0;
            int sent = socket.Send(bytes, start, count, SocketFlags.None, out SocketError error);
            if (error != SocketError.Success && error != SocketError.WouldBlock) throw new SocketException((int)error);
            return Math.Max(sent, 0);
        }

        void Receive()
        {
            if (socket.Poll(0, SelectMode.SelectError)) throw new SocketException((int)SocketError.ConnectionRefused);
            if (!socket.Poll(0, SelectMode.SelectRead)) return;
            int count = socket.Receive(inbox);
            if (count == 0) throw new SocketException((int)SocketError.ConnectionReset);
            for (int at = 0; at < count; ++at)
            {
                if (received.Count < inbox.Length) received.Add(inbox[at]);
                if (inbox[at] != '\n') continue;
                Obey(Encoding.UTF8.GetString(received.ToArray()));
                received.Clear();
            }
        }

        void Obey(string line)
        {
            if (sliders.TryGetValue(SetName.Match(line).Groups[1].Value, out Slider slider) &&
                double.TryParse(SetValue.Match(line).Groups[1].Value, NumberStyles.Float, CultureInfo.InvariantCulture, out double value) &&
                Json.IsFinite(value))
                slider.Value = value;
        }
    }

    static class Json
    {
        internal static bool IsFinite(double value) => !double.IsNaN(value) && !double.IsInfinity(value);

        // 17 digits read back exactly. JSON has no NaN, so that goes as text.
        internal static StringBuilder Number(this StringBuilder text, double value)
        {
            string digits = value.ToString("G17", CultureInfo.InvariantCulture);
            return IsFinite(value) ? text.Append(digits) : text.Quoted(digits);
        }

        internal static StringBuilder Vector(this StringBuilder text, Vec value)
        {
            text.Append('[').Number(value.X).Append(',').Number(value.Y);
            if (value.Count > 2) text.Append(',').Number(value.Z);
            if (value.Count > 3) text.Append(',').Number(value.W);
            return text.Append(']');
        }

        internal static StringBuilder Quoted(this StringBuilder text, string value)
        {
            text.Append('"');
            foreach (char letter in value ?? "")
            {
                if (letter < ' ' || letter == '"' || letter == '\\') text.Append("\\u").Append(((int)letter).ToString("x4"));
                else text.Append(letter);
            }
            return text.Append('"');
        }
    }
}
