// Chooses the importer's menu item once for each file named, and prints the scene that results as JSON.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;

static class Editor
{
    static void Main(string[] paths)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var item = typeof(ThrongImporter).GetMethods(BindingFlags.Static | BindingFlags.NonPublic).Single(m => m.IsDefined(typeof(MenuItem)));
        foreach (string path in paths)
        {
            EditorUtility.chosen = path;
            item.Invoke(null, null);
        }
        var parts = new UnityEngine.SceneManagement.Scene().GetRootGameObjects().Single().Children().ToDictionary(o => o.name);
        var harmonics = ThrongImporter.Read(paths.Last()).probes.Select(probe => probe.Harmonics());
        Console.WriteLine("{{\"start\": {0}, \"points\": {1}, \"probes\": {2}, \"harmonics\": {3}, \"dialog\": \"{4}\"}}",
            Text(parts["Start"].transform.localPosition),
            List(parts["Spawn Points"].Children().Select(o => Text(o.transform.localPosition))),
            List(((LightProbeGroup)parts["Light Probes"].added).probePositions.Select(Text)),
            List(harmonics.Select(sh => List(Enumerable.Range(0, 3).Select(c => List(Enumerable.Range(0, 9).Select(i => sh[c, i].ToString("R"))))))),
            EditorUtility.shown);
    }

    static string Text(Vector3 v) { return $"[{v.x:R}, {v.y:R}, {v.z:R}]"; }

    static string List(IEnumerable<string> items) { return "[" + string.Join(", ", items) + "]"; }
}
