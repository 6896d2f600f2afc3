// As much of Unity's API as the importer uses, with the signatures of its scripting reference.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public static Vector3 zero => new Vector3();
    }

    public struct Quaternion { }

    public class Object { public string name { get; set; } }

    public class Component : Object { }

    public sealed class LightProbeGroup : Component { public Vector3[] probePositions { get; set; } }

    public class Transform : Component
    {
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; }
        public Transform parent { get; private set; }
        public void SetParent(Transform parent, bool worldPositionStays) { this.parent = parent; }
    }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> all = new List<GameObject>();
        internal Component added;

        public GameObject(string name) { this.name = name; all.Add(this); }
        public Transform transform { get; } = new Transform();
        public T AddComponent<T>() where T : Component { return (T)(added = Activator.CreateInstance<T>()); }

        internal GameObject[] Children() { return all.Where(o => o.transform.parent == transform).ToArray(); }
    }

    // Like Unity's, it fills public fields by their exact names, and leaves other keys.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = new Queue<string>(Regex.Matches(json, "\"[^\"]*\"|[-+.\\w]+|[][{}]").Cast<Match>().Select(m => m.Value));
            return (T)Read(tokens, typeof(T));
        }

        static object Read(Queue<string> tokens, Type type)
        {
            string token = tokens.Dequeue();
            if (token == "{")
            {
                object value = Activator.CreateInstance(type);
                while ((token = tokens.Dequeue()) != "}")
                {
                    var field = type.GetField(token.Trim('"'));
                    object read = Read(tokens, field?.FieldType ?? typeof(object));
                    field?.SetValue(value, read);
                }
                return value;
            }
            if (token == "[")
            {
                var items = new ArrayList();
                Type item = type.GetElementType() ?? typeof(object);
                while (tokens.Peek() != "]")
                    items.Add(Read(tokens, item));
                tokens.Dequeue();
                return items.ToArray(item);
            }
            return Convert.ChangeType(token, type, System.Globalization.CultureInfo.InvariantCulture);
        }
    }
}

namespace UnityEngine.Rendering
{
    public struct SphericalHarmonicsL2
    {
        float[,] values;
        public float this[int rgb, int coefficient]
        {
            get { return values[rgb, coefficient]; }
            set { (values = values ?? new float[3, 9])[rgb, coefficient] = value; }
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public GameObject[] GetRootGameObjects() { return GameObject.all.Where(o => o.transform.parent == null).ToArray(); }
    }

    public class SceneManager { public static Scene GetActiveScene() { return new Scene(); } }
}

namespace UnityEditor
{
    using UnityEngine;

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }

    public class Selection { public static GameObject activeGameObject { get; set; } }

    public class EditorUtility
    {
        internal static string chosen, shown;
        public static string OpenFilePanel(string title, string directory, string extension) { return chosen; }
        public static bool DisplayDialog(string title, string message, string ok) { shown = message; return true; }
    }

    public class Undo
    {
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
        public static void DestroyObjectImmediate(Object objectToUndo)
        {
            var doomed = (GameObject)objectToUndo;
            Array.ForEach(doomed.Children(), DestroyObjectImmediate);
            GameObject.all.Remove(doomed);
        }
    }
}

namespace UnityEditor.SceneManagement
{
    public sealed class EditorSceneManager
    {
        public static bool MarkSceneDirty(UnityEngine.SceneManagement.Scene scene) { return true; }
    }
}
