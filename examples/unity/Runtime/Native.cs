// libkiln's own functions, and the structs that only they see. A C bool is a byte here.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Kiln
{
    static class Native
    {
        const string Library = "libkiln";

        [StructLayout(LayoutKind.Sequential)]
        public struct Error
        {
            public int Status;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 320)] public byte[] Message;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Bytes { public IntPtr Data; public UIntPtr Size; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Allocator { public IntPtr Allocate, Release, Context; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Arena { public Allocator Allocator; public IntPtr Chunks; public byte Exhausted; }

        [StructLayout(LayoutKind.Sequential)]
        public struct EngineDesc
        {
            public Allocator Allocator;
            public IntPtr Kits;
            public uint KitCount;
            public Bytes Content;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Frame
        {
            public Box Bounds, View, Focus, Kill;
            public byte Focused, Follow;
            public int MinPlayers, MaxPlayers;
            public IntPtr Badge, Node;
        }

        // Only as far as it is read.
        [StructLayout(LayoutKind.Sequential)]
        public struct Scene
        {
            public IntPtr Engine, Document;
            public Frame Frame;
            public IntPtr Colliders, Zones, Markers, Tags;
            public uint ColliderCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Polygon { public IntPtr Points; public uint Count; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Collider
        {
            public IntPtr Node;
            public Polygon Polygon;
            public byte OneWay, Boundary, Slippery, Slides;
            public int Conveyor, Passage;
            public Vec2 Pivot;
            public Box Range;
            public IntPtr Stops;
            public uint StopCount, Mover;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Motion
        {
            public Vec2 Offset;
            public int Angle;
            public Vec2 MovedOffset;
            public int MovedAngle, Conveyor;
            public byte Absent, Unsafe;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Rules { public int Pace; public byte NoHazards, NoFormulas; }

        [StructLayout(LayoutKind.Sequential)]
        public struct WorldDesc { public ulong Seed; public Rules Rules; public byte Shown; }

        [StructLayout(LayoutKind.Sequential)]
        public struct TickDesc
        {
            public IntPtr Bodies;
            public uint BodyCount;
            public IntPtr Hits;
            public uint HitCount;
            public IntPtr Signals;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Effects { public IntPtr Items; public uint Count; }

        [StructLayout(LayoutKind.Sequential)]
        public struct View { public float Width, Height, X, Y, Scale, Time; public byte NoFlashes; }

        [StructLayout(LayoutKind.Sequential)]
        public struct DrawList
        {
            public IntPtr Commands;
            public uint Count, Capacity;
            public IntPtr Data;
            public UIntPtr DataSize, DataCapacity;
            public uint Dropped, OpenGroups, DroppedGroups;
            public IntPtr Origins;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LoweringDesc
        {
            public Allocator Allocator;
            public uint Kinds;
            public byte Gradients;
            public uint Vertices, Shapes;
            public IntPtr Outline, Context;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Lowered { public IntPtr Vertices, Parts; public uint VertexCount, PartCount, Dropped, Unread; }

        public const int Still = 0, LayerSky = 0, LayerTop = 6;

        [DllImport(Library)]
        public static extern int kiln_engine_create(ref EngineDesc desc, out IntPtr engine, out Error error);

        [DllImport(Library)]
        public static extern void kiln_engine_destroy(IntPtr engine);

        [DllImport(Library)]
        public static extern int kiln_pack_load(IntPtr engine, Bytes bytes, out IntPtr pack, out Error error);

        [DllImport(Library)]
        public static extern void kiln_pack_destroy(IntPtr pack);

        [DllImport(Library)]
        public static extern IntPtr kiln_pack_find(IntPtr pack, string id);

        [DllImport(Library)]
        public static extern int kiln_scene_create(IntPtr engine, IntPtr document, out IntPtr scene, out Error error);

        [DllImport(Library)]
        public static extern void kiln_scene_destroy(IntPtr scene);

        [DllImport(Library)]
        public static extern int kiln_world_create(IntPtr scene, ref WorldDesc desc, out IntPtr world, out Error error);

        [DllImport(Library)]
        public static extern void kiln_world_destroy(IntPtr world);

        [DllImport(Library)]
        public static extern Effects kiln_world_step(IntPtr world, ref TickDesc tick);

        [DllImport(Library)]
        public static extern int kiln_world_tick(IntPtr world);

        [DllImport(Library)]
        public static extern ulong kiln_world_hash(IntPtr world);

        [DllImport(Library)]
        public static extern IntPtr kiln_world_movers(IntPtr world);

        [DllImport(Library)]
        public static extern Vec2 kiln_vec2_rotate(Vec2 vector, int angle);

        [DllImport(Library)]
        public static extern int kiln_scenery_create(IntPtr scene, uint budget, out IntPtr scenery, out Error error);

        [DllImport(Library)]
        public static extern void kiln_scenery_destroy(IntPtr scenery);

        [DllImport(Library)]
        public static extern void kiln_scenery_draw(IntPtr scenery, IntPtr world, ref View view, int first, int last,
            ref DrawList list);

        [DllImport(Library)]
        public static extern byte kiln_draw_list_init(out DrawList list, ref Arena arena, uint capacity);

        [DllImport(Library)]
        public static extern void kiln_draw_list_clear(ref DrawList list);

        [DllImport(Library)]
        public static extern void kiln_arena_release(ref Arena arena);

        [DllImport(Library)]
        public static extern int kiln_lowering_create(ref LoweringDesc desc, out IntPtr lowering, out Error error);

        [DllImport(Library)]
        public static extern void kiln_lowering_destroy(IntPtr lowering);

        [DllImport(Library)]
        public static extern Lowered kiln_lower(IntPtr lowering, ref DrawList list, uint width, uint height);

        public static void Check(int status, ref Error error)
        {
            if (status != 0)
            {
                int length = Array.IndexOf(error.Message, (byte)0);
                throw new KilnException(Encoding.UTF8.GetString(error.Message, 0, length));
            }
        }

        public static T Read<T>(IntPtr items, uint index) =>
            Marshal.PtrToStructure<T>(items + (int)index * Marshal.SizeOf<T>());

        public static T[] ReadAll<T>(IntPtr items, uint count)
        {
            var all = new T[count];
            for (uint i = 0; i < count; i++)
            {
                all[i] = Read<T>(items, i);
            }
            return all;
        }
    }

    /// <summary>Holds an array still, for as long as libkiln is looking at it.</summary>
    struct Pin : IDisposable
    {
        GCHandle handle;

        public Pin(Array array) => handle = GCHandle.Alloc(array, GCHandleType.Pinned);
        public IntPtr Address => handle.AddrOfPinnedObject();
        public Native.Bytes Bytes(int size) => new Native.Bytes { Data = Address, Size = (UIntPtr)size };
        public void Dispose() => handle.Free();
    }
}
