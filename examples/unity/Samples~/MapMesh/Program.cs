// The sample, with no Unity: it steps a map for two seconds, with one body falling through it.
#if !UNITY_5_3_OR_NEWER
using System;
using System.IO;
using System.Linq;

static class Program
{
    static void Play(Kiln.Map map)
    {
        var bodies = new[] { new Kiln.Body { Id = 7, Size = new Kiln.Vec2(0.6f, 1.8f) } };
        while (map.Tick < 2 * Kiln.Map.TickRate)
        {
            for (int i = 0; i < bodies.Length; i++)
            {
                bodies[i].At = new Kiln.Vec2(0, -0.25f * map.Tick);
            }
            foreach (Kiln.Effect effect in map.Step(bodies).Where(each => each.Kind == Kiln.EffectKind.Out))
            {
                Console.WriteLine($"body {effect.Body} is out at tick {effect.Tick}");
                bodies = new Kiln.Body[0];
            }
        }
    }

    static void Describe(Kiln.Map map)
    {
        foreach (Kiln.Collider collider in map.Colliders())
        {
            var corners = collider.Points.Select(point => $"{point.X * 1000:F0},{point.Y * 1000:F0}");
            Console.WriteLine($"{(collider.OneWay ? "ledge" : "solid")} {string.Join(" ", corners)}");
        }
        Kiln.Vertex[] vertices = null;
        int count = map.Mesh(map.View, 1280, 720, ref vertices);
        var mesh = vertices.Take(count).ToArray();
        Console.WriteLine($"mesh of {count / 3} triangles, from {mesh.Min(v => v.X):F0},{mesh.Min(v => v.Y):F0} " +
                          $"to {mesh.Max(v => v.X):F0},{mesh.Max(v => v.Y):F0}");
    }

    static int Main(string[] words)
    {
        if (words.Length != 3)
        {
            Console.Error.WriteLine("usage: sample.exe MAP.sbp MAP_ID PROFILE.sbp");
            return 1;
        }
        try
        {
            using (var map = new Kiln.Map(File.ReadAllBytes(words[0]), words[1], File.ReadAllBytes(words[2])))
            {
                Play(map);
                Describe(map);
            }
            return 0;
        }
        catch (Exception problem) when (problem is Kiln.KilnException || problem is IOException)
        {
            Console.Error.WriteLine(problem.Message);
            return 1;
        }
    }
}
#endif
