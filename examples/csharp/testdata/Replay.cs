// For each line "VERB HEX" that it reads, it prints one value, as msgpack in hexadecimal:
// "echo" gives the message itself, "welcome" starts a replica, and "apply" carries one on.
// The last two give all that the replica then holds, as the golden frames have it, or "refused".

using System;
using System.Linq;
using Throng;
using Map = System.Collections.Generic.Dictionary<string, object>;

static class Replay
{
    static Replica replica;

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            byte[] bytes = Enumerable.Range(0, words[1].Length / 2).Select(i => Convert.ToByte(words[1].Substring(2 * i, 2), 16)).ToArray();
            Console.WriteLine(BitConverter.ToString(MessagePack.Encode(Answer(words[0], bytes))).Replace("-", ""));
        }
    }

    static object Answer(string verb, byte[] bytes)
    {
        try
        {
            object message = MessagePack.Decode(bytes);
            if (verb == "echo") return message;
            if (verb == "apply") return Snapshot(replica.Apply(new Fields(message)).ToArray());
            replica = new Replica(new Fields(message));
            return Snapshot();
        }
        catch (ProtocolException)
        {
            return "refused";
        }
    }

    static double[] Of(Point p) => new[] { p.X, p.Y, p.Z };

    static Map Snapshot(params Fields[] events) => new Map
    {
        ["world"] = replica.World.Name, ["tick"] = replica.Tick, ["deltas"] = replica.Deltas,
        ["speed"] = replica.Speed, ["paused"] = replica.Paused,
        ["clock"] = replica.Status.Number("clock"), ["live"] = replica.Status.Number("live"), ["pool"] = replica.Status.Number("pool"),
        ["self"] = replica.Self == null ? null : new Map { ["id"] = replica.Self.Id, ["seq"] = replica.Self.Seq, ["feet"] = Of(replica.Self.Feet) },
        ["closed"] = replica.Closed.ConvertAll(place => place.Text("name")),
        ["notices"] = replica.Notices.OrderBy(n => n.Key, StringComparer.Ordinal)
            .Select(n => new Map { ["topic"] = n.Key, ["level"] = n.Value.Text("level"), ["text"] = n.Value.Text("text") }).ToList(),
        ["hazards"] = replica.Hazards.ConvertAll(h => new Map { ["name"] = h.Name, ["look"] = h.Look, ["size"] = h.Size, ["spots"] = h.Spots.ConvertAll(Of) }),
        ["events"] = events.Select(e => new Map
        {
            ["kind"] = e.Text("kind"), ["tick"] = e.Whole("tick"), ["who"] = e.Whole("who"),
            ["other"] = e.Whole("other"), ["n"] = e.Whole("n"), ["text"] = e.Text("text"),
        }).ToList(),
        ["people"] = replica.People.Values.OrderBy(p => p.Id).Select(p => new Map
        {
            ["id"] = p.Id, ["config"] = p.Config.Text("name"), ["appearance"] = p.Appearance, ["player"] = p.Player, ["key"] = p.Key,
            ["state"] = p.State, ["mood"] = p.Mood, ["clip"] = p.Clip, ["watching"] = p.Watching, ["link"] = p.Link, ["relation"] = p.Relation,
            ["position"] = Of(replica.PositionAt(p, replica.Tick)), ["velocity"] = Of(p.Track.Velocity), ["heading"] = p.Track.Heading,
        }).ToList(),
    };
}
