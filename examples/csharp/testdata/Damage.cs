// Each line that it reads is a session, as messages in hexadecimal. It prints "played", "refused", or
// "nowhere" if somebody is left at a position that is not finite.

using System;
using System.Collections.Generic;
using System.Linq;
using Throng;

static class Damage
{
    static readonly Dictionary<string, Fields> known = new Dictionary<string, Fields>();

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;) Console.WriteLine(Play(line.Split(' ')));
    }

    static Fields Read(string digits)
    {
        Fields read;
        if (known.TryGetValue(digits, out read)) return read;
        var bytes = new byte[digits.Length / 2];
        for (int i = 0; i < bytes.Length; i++) bytes[i] = (byte)(Uri.FromHex(digits[2 * i]) << 4 | Uri.FromHex(digits[2 * i + 1]));
        return known[digits] = new Fields(MessagePack.Decode(bytes));
    }

    static string Play(string[] session)
    {
        try
        {
            var replica = new Replica(Read(session[0]));
            foreach (string message in session.Skip(1))
            {
                replica.Apply(Read(message));
                foreach (Point p in replica.People.Values.Select(person => replica.PositionAt(person, replica.Tick + 1.0)))
                    if (!(Math.Abs(p.X + p.Y + p.Z) <= double.MaxValue)) return "nowhere";
            }
            return "played";
        }
        catch (ProtocolException)
        {
            return "refused";
        }
    }
}
