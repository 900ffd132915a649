using System;
using System.Runtime.InteropServices;

namespace Kiln
{
    /// <summary>One playing of a map, for one thread at a time.</summary>
    public sealed class Map : IDisposable
    {
        public const int TickRate = 60;
        const uint Commands = 8192;
        const int MostSignals = 256;

        IntPtr engine, pack, scene, world, scenery, lowering;
        Native.Arena arena;
        Native.DrawList list;
        readonly short[] allSignals = new short[MostSignals];
        byte[] staging = new byte[0];

        /// <param name="profile">A pack of the game's own content, with its profile.</param>
        public Map(byte[] packBytes, string id, byte[] profile, ulong seed = 1)
        {
            try
            {
                Load(packBytes, id, profile);
                Start(seed);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        void Load(byte[] packBytes, string id, byte[] profile)
        {
            Native.Error error;
            using (Pin own = new Pin(profile), given = new Pin(packBytes))
            {
                var desc = new Native.EngineDesc { Content = own.Bytes(profile.Length) };
                Native.Check(Native.kiln_engine_create(ref desc, out engine, out error), ref error);
                int status = Native.kiln_pack_load(engine, given.Bytes(packBytes.Length), out pack, out error);
                Native.Check(status, ref error);
            }
            IntPtr document = Native.kiln_pack_find(pack, id);
            if (document == IntPtr.Zero)
            {
                throw new KilnException("the pack has nothing called " + id);
            }
            Native.Check(Native.kiln_scene_create(engine, document, out scene, out error), ref error);
        }

        void Start(ulong seed)
        {
            Native.Error error;
            var shown = new Native.WorldDesc { Seed = seed, Shown = 1 };
            var triangles = new Native.LoweringDesc();
            Native.Check(Native.kiln_world_create(scene, ref shown, out world, out error), ref error);
            Native.Check(Native.kiln_scenery_create(scene, 0, out scenery, out error), ref error);
            Native.Check(Native.kiln_lowering_create(ref triangles, out lowering, out error), ref error);
            if (Native.kiln_draw_list_init(out list, ref arena, Commands) == 0)
            {
                throw new OutOfMemoryException();
            }
        }

        static IntPtr Open(IntPtr handle) =>
            handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(nameof(Map));

        IntPtr World => Open(world);
        Native.Scene Scene => Native.Read<Native.Scene>(Open(scene), 0);

        public int Tick => Native.kiln_world_tick(World);
        public ulong Hash => Native.kiln_world_hash(World);

        /// <summary>What the map's author would have the camera show.</summary>
        public Box View => Scene.Frame.View;

        /// <param name="signals">Those of the game's profile, in order. Any left out are zero.</param>
        public Effect[] Step(Body[] bodies, params short[] signals)
        {
            Array.Clear(allSignals, 0, MostSignals);
            signals.CopyTo(allSignals, 0);
            using (Pin moving = new Pin(bodies), told = new Pin(allSignals))
            {
                var tick = new Native.TickDesc
                {
                    Bodies = moving.Address, BodyCount = (uint)bodies.Length, Signals = told.Address,
                };
                Native.Effects effects = Native.kiln_world_step(World, ref tick);
                return Native.ReadAll<Effect>(effects.Items, effects.Count);
            }
        }

        public Collider[] Colliders() =>
            Array.ConvertAll(Native.ReadAll<Native.Collider>(Scene.Colliders, Scene.ColliderCount), Place);

        Collider Place(Native.Collider collider)
        {
            Native.Motion motion = collider.Passage == Native.Still
                ? new Native.Motion()
                : Native.Read<Native.Motion>(Native.kiln_world_movers(World), collider.Mover);
            Vec2[] points = Native.ReadAll<Vec2>(collider.Polygon.Points, collider.Polygon.Count);
            Vec2 pivot = collider.Pivot;
            for (int i = 0; i < points.Length; i++)
            {
                var arm = new Vec2 { RawX = points[i].RawX - pivot.RawX, RawY = points[i].RawY - pivot.RawY };
                arm = motion.Angle == 0 ? arm : Native.kiln_vec2_rotate(arm, motion.Angle);
                points[i].RawX = pivot.RawX + arm.RawX + motion.Offset.RawX;
                points[i].RawY = pivot.RawY + arm.RawY + motion.Offset.RawY;
            }
            return new Collider { Points = points, OneWay = collider.OneWay != 0, Absent = motion.Absent != 0 };
        }

        /// <summary>
        /// Draws an area of the map for a target of this size, as triangles in painting order. The array is
        /// replaced only when it is too small. Gives the number of vertices.
        /// </summary>
        public int Mesh(Box area, int width, int height, ref Vertex[] vertices)
        {
            var view = new Native.View
            {
                Width = width,
                Height = height,
                X = (area.Min.X + area.Max.X) / 2,
                Y = (area.Min.Y + area.Max.Y) / 2,
                Scale = Math.Min(width / (area.Max.X - area.Min.X), height / (area.Max.Y - area.Min.Y)),
                Time = (float)Tick / TickRate,
            };
            Native.kiln_draw_list_clear(ref list);
            Native.kiln_scenery_draw(scenery, World, ref view, Native.LayerSky, Native.LayerTop, ref list);
            Native.Lowered frame = Native.kiln_lower(lowering, ref list, (uint)width, (uint)height);

            int count = (int)frame.VertexCount;
            int size = count * Marshal.SizeOf<Vertex>();
            vertices = vertices != null && vertices.Length >= count ? vertices : new Vertex[2 * count];
            staging = staging.Length >= size ? staging : new byte[2 * size];
            using (var into = new Pin(vertices))
            {
                // Without unsafe code, a copy between two addresses has to go through an array.
                Marshal.Copy(frame.Vertices, staging, 0, size);
                Marshal.Copy(staging, 0, into.Address, size);
            }
            return count;
        }

        public void Dispose()
        {
            Native.kiln_arena_release(ref arena);
            Native.kiln_lowering_destroy(lowering);
            Native.kiln_scenery_destroy(scenery);
            Native.kiln_world_destroy(world);
            Native.kiln_scene_destroy(scene);
            Native.kiln_pack_destroy(pack);
            Native.kiln_engine_destroy(engine);
            arena = new Native.Arena();
            engine = pack = scene = world = scenery = lowering = IntPtr.Zero;
        }
    }
}
