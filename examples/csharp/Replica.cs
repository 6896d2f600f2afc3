using System.Collections.Generic;
using System.Linq;

namespace Throng
{
    /// <summary>A client's copy of the crowd. It needs no socket and no engine: give it each message, in order, on one thread.</summary>
    public sealed class Replica
    {
        public World World { get; private set; }
        /// <summary>The tick of the last delta.</summary>
        public uint Tick { get; private set; }
        /// <summary>The "n" of the last delta, which is what to acknowledge.</summary>
        public uint Deltas { get; private set; }
        public double Speed { get; private set; } = 1;
        public bool Paused { get; private set; }
        /// <summary>Null unless this is a player with a body.</summary>
        public Self Self { get; private set; }
        /// <summary>"clock", "live" and "pool".</summary>
        public Fields Status { get; private set; } = new Fields(null);
        /// <summary>Each has "name" and "barriers".</summary>
        public List<Fields> Closed { get; private set; } = new List<Fields>();
        public List<Hazard> Hazards { get; private set; } = new List<Hazard>();
        /// <summary>Everybody in view, by id.</summary>
        public readonly Dictionary<uint, Person> People = new Dictionary<uint, Person>();
        /// <summary>Those that stand, by topic. Each has "level" and "text".</summary>
        public readonly Dictionary<string, Fields> Notices = new Dictionary<string, Fields>();
        public readonly double TickSeconds;

        readonly Fields units;

        public Replica(Fields welcome)
        {
            if (welcome.Text("kind") != "welcome") throw new ProtocolException("the first message is not a welcome");
            World = new World(welcome.Map("world"));
            Tick = welcome.Whole("tick");
            TickSeconds = welcome.Number("tick_seconds");
            units = welcome.Map("units");
        }

        /// <summary>Where somebody's feet are at a tick, which need not be whole.</summary>
        public Point PositionAt(Person person, double tick) =>
            person.Track.From + person.Track.Velocity * ((tick - person.Track.Start) * TickSeconds);

        /// <summary>Applies a message, and returns its events. Kinds that it does not know are skipped.</summary>
        public List<Fields> Apply(Fields message)
        {
            switch (message.Text("kind"))
            {
                case "welcome":
                    throw new ProtocolException("a second welcome");
                case "delta":
                    ApplyDelta(message);
                    return message.Maps("events");
                case "reload":
                    World = new World(message.Map("world"));
                    Self = null;
                    Closed = new List<Fields>();
                    Hazards = new List<Hazard>();
                    break;
                case "pace":
                    Speed = message.Number("speed");
                    Paused = message.Flag("paused");
                    break;
                case "closed":
                    Closed = message.Maps("places");
                    break;
                case "hazards":
                    Hazards = message.Maps("hazards").ConvertAll(Grown);
                    break;
                case "notice":
                    if (message.Text("text") == "") Notices.Remove(message.Text("topic"));
                    else Notices[message.Text("topic")] = message;
                    break;
            }
            return new List<Fields>();
        }

        void ApplyDelta(Fields delta)
        {
            uint n = delta.Whole("n"), tick = delta.Whole("tick");
            if (n != Deltas + 1) throw new ProtocolException($"delta {n} follows delta {Deltas}");
            if (tick < Tick) throw new ProtocolException($"tick {tick} follows tick {Tick}");
            Deltas = n;
            Tick = tick;
            if (delta.Has("self"))
            {
                Fields self = delta.Map("self");
                Self = new Self { Id = self.Whole("id"), Seq = self.Whole("seq"), Feet = World.Origin + self.Point("at") };
            }
            if (delta.Has("status")) Status = delta.Map("status");
            foreach (long id in Fields.Sum(delta.Integers("left"))) People.Remove(InView(id).Id);
            long[] entered = Enter(delta.Map("entered"));
            long[] stated = ApplyStates(delta.Map("states"));
            long[] tracked = ApplyTracks(delta.Map("tracks"));
            if (entered.Except(stated).Any() || entered.Except(tracked).Any())
                throw new ProtocolException("somebody enters without a state and a track");
        }

        long[] Enter(Fields table)
        {
            long[] ids = Fields.Sum(table.Column("id")), config = table.Column("config"), key = table.Column("key");
            long[] appearance = table.Column("appearance"), player = table.Column("player");
            for (int row = 0; row < ids.Length; row++)
            {
                People[(uint)ids[row]] = new Person
                {
                    Id = (uint)ids[row],
                    Config = Entry(World.Configs, config[row], "config"),
                    Appearance = (uint)appearance[row],
                    Player = player[row] != 0,
                    Key = (uint)key[row],
                };
            }
            return ids;
        }

        long[] ApplyStates(Fields table)
        {
            long[] ids = Fields.Sum(table.Column("id")), state = table.Column("state"), clip = table.Column("clip");
            long[] watching = table.Column("watching"), link = table.Column("link"), relation = table.Column("relation");
            for (int row = 0; row < ids.Length; row++)
            {
                Person person = InView(ids[row]);
                person.State = Entry(World.States, state[row], "state");
                person.Mood = World.Moods.Count == 0 ? "" : Entry(World.Moods, state[row], "mood");
                person.Clip = Entry(World.Clips, clip[row], "clip");
                person.Watching = (uint)watching[row];
                person.Link = (uint)link[row];
                person.Relation = link[row] == 0 ? "" : Entry(World.Relations, relation[row], "relation");
            }
            return ids;
        }

        long[] ApplyTracks(Fields table)
        {
            long[] ids = Fields.Sum(table.Column("id")), age = table.Column("age"), h = table.Column("h");
            long[] x = Fields.Sum(table.Column("x")), y = Fields.Sum(table.Column("y")), z = Fields.Sum(table.Column("z"));
            long[] vx = table.Column("vx"), vy = table.Column("vy"), vz = table.Column("vz");
            double position = units.Number("position"), velocity = units.Number("velocity"), heading = units.Number("heading");
            for (int row = 0; row < ids.Length; row++)
            {
                InView(ids[row]).Track = new Track
                {
                    Start = Tick - age[row],
                    From = World.Origin + new Point(x[row], y[row], z[row]) * position,
                    Velocity = new Point(vx[row], vy[row], vz[row]) * velocity,
                    Heading = h[row] * heading,
                };
            }
            return ids;
        }

        Hazard Grown(Fields change)
        {
            string name = change.Text("name");
            List<Point> before = Hazards.Find(hazard => hazard.Name == name)?.Spots ?? new List<Point>();
            uint kept = change.Whole("kept");
            if (kept > before.Count) throw new ProtocolException($"{name} keeps {kept} of {before.Count} spots");
            List<Point> spots = before.Take((int)kept).Concat(change.Points("spots")).ToList();
            return new Hazard { Name = name, Look = change.Text("look"), Size = change.Number("size"), Spots = spots };
        }

        Person InView(long id)
        {
            Person person;
            if (!People.TryGetValue((uint)id, out person)) throw new ProtocolException($"{id} is not in view");
            return person;
        }

        static T Entry<T>(List<T> list, long index, string what)
        {
            if (index < 0 || index >= list.Count) throw new ProtocolException($"{what} {index} is beyond the world's {list.Count}");
            return list[(int)index];
        }
    }
}
