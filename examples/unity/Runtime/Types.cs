// The values that cross between C# and libkiln. Each struct has the layout of its namesake in C.
using System;
using System.Runtime.InteropServices;

namespace Kiln
{
    /// <summary>Q16.16 metres, or metres a second.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        const float One = 65536;

        public int RawX, RawY;

        public Vec2(float x, float y)
        {
            RawX = (int)Math.Round(x * One);
            RawY = (int)Math.Round(y * One);
        }

        public float X => RawX / One;
        public float Y => RawY / One;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Box
    {
        public Vec2 Min, Max;
    }

    public enum BodyKind { Player, Prop, Item }

    /// <summary>Something that the game owns and moves. <c>At</c> is its bottom centre.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Body
    {
        public uint Id;
        public BodyKind Kind;
        public Vec2 At, Size, Velocity;

        /// <summary>Each is one more than an index, or zero for none.</summary>
        public uint Ground, Marker, Source;

        public byte Team, IsBot;
    }

    public enum EffectKind { Out, Spawn, Release, Harm, Launch, Teleport }

    /// <summary>What a map asks of the game.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Effect
    {
        public int Tick;
        public uint Source, Ordinal;
        public EffectKind Kind;
        public uint Body, Marker;
        public IntPtr Item;
        public Vec2 At, Velocity;
        public int Harm, Damage, Burning;
    }

    /// <summary>A polygon as it stands now, anticlockwise. It may be concave.</summary>
    public struct Collider
    {
        public Vec2[] Points;
        public bool OneWay, Absent;
    }

    /// <summary>In pixels from the bottom left, with an sRGB colour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vertex
    {
        public float X, Y;
        public byte R, G, B, A;
    }

    public sealed class KilnException : Exception
    {
        public KilnException(string message) : base(message) { }
    }
}
