// The sample, in Unity: it steps a map at Kiln's rate, and shows it as one mesh, in metres.
using UnityEngine;
using UnityEngine.Rendering;

[RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
public sealed class MapView : MonoBehaviour
{
    public TextAsset pack, profile;
    public string id;

    static readonly VertexAttributeDescriptor[] Layout =
    {
        new VertexAttributeDescriptor(VertexAttribute.Position, VertexAttributeFormat.Float32, 2),
        new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4),
    };

    Kiln.Map map;
    Kiln.Vertex[] vertices;
    int[] indices = new int[0];
    Mesh mesh;
    float owed; // Ticks that are due.

    void OnEnable()
    {
        map = new Kiln.Map(pack.bytes, id, profile.bytes);
        mesh = GetComponent<MeshFilter>().mesh;
        mesh.indexFormat = IndexFormat.UInt32;
        mesh.MarkDynamic();
    }

    void OnDisable() => map?.Dispose();

    void Update()
    {
        for (owed += Time.deltaTime * Kiln.Map.TickRate; owed >= 1; owed--)
        {
            map.Step(new Kiln.Body[0]);
        }
        Kiln.Box area = map.View;
        int count = map.Mesh(area, Screen.width, Screen.height, ref vertices);
        if (indices.Length < count)
        {
            indices = System.Linq.Enumerable.ToArray(System.Linq.Enumerable.Range(0, vertices.Length));
        }
        mesh.Clear();
        mesh.SetVertexBufferParams(count, Layout);
        mesh.SetVertexBufferData(vertices, 0, 0, count);
        mesh.SetIndices(indices, 0, count, MeshTopology.Triangles, 0);

        // The mesh is in pixels from the bottom left.
        var size = new Vector2(area.Max.X - area.Min.X, area.Max.Y - area.Min.Y);
        float metres = Mathf.Max(size.x / Screen.width, size.y / Screen.height);
        transform.localScale = Vector3.one * metres;
        transform.position = new Vector2(area.Min.X, area.Min.Y) +
                             (size - new Vector2(Screen.width, Screen.height) * metres) / 2;
    }
}
