using System;
using System.Collections.Generic;
using System.Linq;

namespace Throng
{
    /// <summary>A message that breaks the protocol. The replica is no use afterwards: close, and join again.</summary>
    public sealed class ProtocolException : Exception
    {
        public ProtocolException(string message) : base(message) { }
    }

    /// <summary>A map on the wire. A key that is absent or nil reads as zero, false or empty.</summary>
    public sealed class Fields
    {
        readonly Dictionary<string, object> map;

        /// <param name="decoded">From <see cref="MessagePack.Decode"/>.</param>
        public Fields(object decoded) { map = As(decoded, new Dictionary<string, object>()); }

        public bool Has(string key) => Get(key) != null;
        public double Number(string key) => ToNumber(Get(key));
        public uint Whole(string key) => (uint)Number(key);
        public bool Flag(string key) => As(Get(key), false);
        public string Text(string key) => As(Get(key), "");
        public Fields Map(string key) => new Fields(Get(key));
        public Point Point(string key) => ToPoint(Get(key));
        public List<object> List(string key) => As(Get(key), new List<object>());
        public List<Fields> Maps(string key) => List(key).ConvertAll(item => new Fields(item));
        public List<string> Texts(string key) => List(key).ConvertAll(item => As(item, ""));
        public List<Point> Points(string key) => List(key).ConvertAll(ToPoint);
        public long[] Integers(string key) => List(key).Select(item => (long)ToNumber(item)).ToArray();

        /// <summary>A table's column, which is zeros if it is left out.</summary>
        public long[] Column(string key)
        {
            int rows = List("id").Count;
            long[] column = Integers(key);
            if (column.Length == 0) return new long[rows];
            if (column.Length != rows) throw new ProtocolException($"{key} has {column.Length} rows for {rows} ids");
            return column;
        }

        /// <summary>Turns steps into their running totals, in place.</summary>
        public static long[] Sum(long[] steps)
        {
            for (int i = 1; i < steps.Length; i++) steps[i] += steps[i - 1];
            return steps;
        }

        object Get(string key)
        {
            object value;
            return map.TryGetValue(key, out value) ? value : null;
        }

        static T As<T>(object value, T zero)
        {
            if (value == null) return zero;
            if (!(value is T)) throw new ProtocolException($"a {value.GetType().Name} stands where a {typeof(T).Name} should");
            return (T)value;
        }

        // With this bound, which NaN fails too, no sum or product of a few numbers is infinite.
        static double ToNumber(object value)
        {
            double number = As(value, 0.0);
            if (!(Math.Abs(number) <= 1L << 53)) throw new ProtocolException($"{number} is not a number of the wire");
            return number;
        }

        static Point ToPoint(object value)
        {
            if (value == null) return new Point();
            var list = As(value, new List<object>());
            if (list.Count != 3) throw new ProtocolException($"a point has {list.Count} numbers");
            return new Point(ToNumber(list[0]), ToNumber(list[1]), ToNumber(list[2]));
        }
    }
}
