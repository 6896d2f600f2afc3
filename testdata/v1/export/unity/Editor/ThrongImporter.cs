// Brings a Throng bake into the open scene. Keep this file in a folder named Editor,
// and choose Tools > Throng > Import Bake.
using System;
using System.IO;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;

public static class ThrongImporter
{
    const string RootName = "Throng Bake";
    const int Version = 1;

    [Serializable]
    public class Probe
    {
        public Vector3 position;
        public float[] sh; // nine of red, then of green, then of blue

        // Throng's own light at this probe, for use in place of Unity's bake.
        public SphericalHarmonicsL2 Harmonics()
        {
            var harmonics = new SphericalHarmonicsL2();
            for (int i = 0; i < sh.Length; i++)
                harmonics[i / 9, i % 9] = sh[i];
            return harmonics;
        }
    }

    [Serializable]
    public class Bake
    {
        public int version;
        public Vector3 start;
        public Vector3[] points;
        public Probe[] probes;
    }

    [MenuItem("Tools/Throng/Import Bake")]
    static void ImportChosen()
    {
        string path = EditorUtility.OpenFilePanel("Choose throng.json", "Assets", "json");
        if (string.IsNullOrEmpty(path))
            return;
        try
        {
            Selection.activeGameObject = Import(Read(path));
        }
        catch (Exception e) when (e is IOException || e is ArgumentException)
        {
            EditorUtility.DisplayDialog("Throng", e.Message, "OK");
        }
    }

    public static Bake Read(string path)
    {
        var bake = JsonUtility.FromJson<Bake>(File.ReadAllText(path));
        if (bake == null || bake.version != Version || bake.points == null || bake.probes == null
            || Array.Exists(bake.probes, probe => probe.sh == null || probe.sh.Length != 27))
            throw new ArgumentException(path + " is not a bake for this script; write one with: throng export WORLD --for unity");
        return bake;
    }

    // Makes the bake's objects in the active scene, in place of those of an earlier import. One Undo takes it back.
    public static GameObject Import(Bake bake)
    {
        Scene scene = SceneManager.GetActiveScene();
        var root = new GameObject(RootName);
        foreach (GameObject old in scene.GetRootGameObjects())
        {
            if (old == root || old.name != RootName)
                continue;
            // The designer may have moved the bake along with the level.
            root.transform.localPosition = old.transform.localPosition;
            root.transform.localRotation = old.transform.localRotation;
            root.transform.localScale = old.transform.localScale;
            Undo.DestroyObjectImmediate(old);
        }

        Child(root, "Start", bake.start);
        var points = Child(root, "Spawn Points", Vector3.zero);
        for (int i = 0; i < bake.points.Length; i++)
            Child(points, "Spawn " + i, bake.points[i]);
        var group = Child(root, "Light Probes", Vector3.zero).AddComponent<LightProbeGroup>();
        group.probePositions = Array.ConvertAll(bake.probes, probe => probe.position);

        Undo.RegisterCreatedObjectUndo(root, "Import Throng Bake");
        EditorSceneManager.MarkSceneDirty(scene);
        return root;
    }

    static GameObject Child(GameObject parent, string name, Vector3 position)
    {
        var child = new GameObject(name);
        child.transform.SetParent(parent.transform, false);
        child.transform.localPosition = position;
        return child;
    }
}
