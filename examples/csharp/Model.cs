using System.Collections.Generic;

namespace Throng
{
    /// <summary>Metres, right-handed, Y up. A map may be millions of metres from zero: subtract the world's origin before making floats.</summary>
    public struct Point
    {
        public readonly double X, Y, Z;

        public Point(double x, double y, double z) { X = x; Y = y; Z = z; }

        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Point operator -(Point a, Point b) => a + b * -1;
        public static Point operator *(Point a, double k) => new Point(a.X * k, a.Y * k, a.Z * k);
    }

    /// <summary>A straight line, which holds until the server replaces it.</summary>
    public struct Track
    {
        /// <summary>The tick at which the feet are at From.</summary>
        public long Start;
        public Point From;
        /// <summary>Metres a second.</summary>
        public Point Velocity;
        /// <summary>Radians about +Y: 0 faces +Z, and a quarter of a turn faces +X.</summary>
        public double Heading;
    }

    public sealed class Person
    {
        public uint Id, Appearance;
        /// <summary>Their kind: "name", "model", "asset", "scale" and so on.</summary>
        public Fields Config;
        public bool Player;
        /// <summary>A host's own number for one of its players.</summary>
        public uint Key;
        public string State, Mood, Clip, Relation;
        /// <summary>Ids, or zero.</summary>
        public uint Watching, Link;
        public Track Track;
    }

    /// <summary>A player's own body.</summary>
    public sealed class Self
    {
        public uint Id;
        /// <summary>The last intent that was applied.</summary>
        public uint Seq;
        public Point Feet;
    }

    public sealed class Hazard
    {
        public string Name, Look;
        /// <summary>Metres along the side of the square round each spot.</summary>
        public double Size;
        public List<Point> Spots;
    }

    public sealed class World
    {
        /// <summary>Every key, for those that have no field here.</summary>
        public readonly Fields All;
        public readonly string Name;
        public readonly Point Origin;
        public readonly List<Fields> Configs;
        public readonly List<string> States, Moods, Clips, Relations;

        public World(Fields world)
        {
            All = world;
            Name = world.Text("name");
            Origin = world.Point("origin");
            Configs = world.Maps("configs");
            States = world.Texts("states");
            Moods = world.Texts("moods");
            Clips = world.Texts("clips");
            Relations = world.Texts("relations");
        }
    }
}
