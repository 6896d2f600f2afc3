using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Throng
{
    /// <summary>
    /// The part of msgpack that the wire uses. A value is null, a bool, a double, a string, a list of
    /// values, or a dictionary of them by string. A double holds every number on the wire exactly.
    /// A bin or an ext reads as null.
    /// </summary>
    public static class MessagePack
    {
        const int MostDepth = 32;

        public static object Decode(byte[] bytes)
        {
            var input = new MemoryStream(bytes, false);
            object value = Read(input, 0);
            if (input.Position < input.Length) throw new ProtocolException("bytes follow the message");
            return value;
        }

        /// <summary>Also takes any other type of number, any IDictionary, and any other IList.</summary>
        public static byte[] Encode(object value)
        {
            var output = new MemoryStream();
            Write(output, value);
            return output.ToArray();
        }

        static object Read(Stream input, int depth)
        {
            if (depth > MostDepth) throw new ProtocolException("the message nests too deeply");
            int tag = (int)Unsigned(input, 1);
            if (tag < 0x80) return (double)tag;
            if (tag < 0x90) return ReadMap(input, (ulong)tag - 0x80, depth);
            if (tag < 0xa0) return ReadList(input, (ulong)tag - 0x90, depth);
            if (tag < 0xc0) return ReadText(input, (ulong)tag - 0xa0);
            if (tag >= 0xe0) return (double)(tag - 0x100);
            if (tag == 0xc0) return null;
            if (tag == 0xc2 || tag == 0xc3) return tag == 0xc3;
            if (tag == 0xca) return (double)BitConverter.ToSingle(BitConverter.GetBytes((uint)Unsigned(input, 4)), 0);
            if (tag == 0xcb) return BitConverter.Int64BitsToDouble(Signed(input, 8));
            if (tag >= 0xcc && tag <= 0xcf) return (double)Unsigned(input, 1 << (tag - 0xcc));
            if (tag >= 0xd0 && tag <= 0xd3) return (double)Signed(input, 1 << (tag - 0xd0));
            if (tag >= 0xd9 && tag <= 0xdb) return ReadText(input, Unsigned(input, 1 << (tag - 0xd9)));
            if (tag == 0xdc || tag == 0xdd) return ReadList(input, Unsigned(input, 2 << (tag - 0xdc)), depth);
            if (tag == 0xde || tag == 0xdf) return ReadMap(input, Unsigned(input, 2 << (tag - 0xde)), depth);
            if (tag >= 0xc4 && tag <= 0xc6) return Skip(input, Unsigned(input, 1 << (tag - 0xc4)));
            if (tag >= 0xc7 && tag <= 0xc9) return Skip(input, Unsigned(input, 1 << (tag - 0xc7)) + 1);
            if (tag >= 0xd4 && tag <= 0xd8) return Skip(input, (1UL << (tag - 0xd4)) + 1);
            throw new ProtocolException($"msgpack has no tag 0x{tag:x}");
        }

        static object Skip(Stream input, ulong size)
        {
            Need(input, size);
            input.Position += (long)size;
            return null;
        }

        static void Need(Stream input, ulong size)
        {
            if (size > (ulong)(input.Length - input.Position)) throw new ProtocolException("the message is cut short");
        }

        static ulong Unsigned(Stream input, int size)
        {
            Need(input, (ulong)size);
            ulong value = 0;
            for (int i = 0; i < size; i++) value = value << 8 | (byte)input.ReadByte();
            return value;
        }

        static long Signed(Stream input, int size)
        {
            int spare = 64 - 8 * size;
            return unchecked((long)(Unsigned(input, size) << spare)) >> spare;
        }

        static string ReadText(Stream input, ulong size)
        {
            Need(input, size);
            var bytes = new byte[size];
            return Encoding.UTF8.GetString(bytes, 0, input.Read(bytes, 0, bytes.Length));
        }

        static List<object> ReadList(Stream input, ulong length, int depth)
        {
            var list = new List<object>();
            for (ulong i = 0; i < length; i++) list.Add(Read(input, depth + 1));
            return list;
        }

        static Dictionary<string, object> ReadMap(Stream input, ulong length, int depth)
        {
            var map = new Dictionary<string, object>();
            for (ulong i = 0; i < length; i++)
            {
                var key = Read(input, depth + 1) as string;
                if (key == null) throw new ProtocolException("a key is not a string");
                map[key] = Read(input, depth + 1);
            }
            return map;
        }

        static void Write(Stream output, object value)
        {
            if (value == null) output.WriteByte(0xc0);
            else if (value is bool) output.WriteByte((byte)((bool)value ? 0xc3 : 0xc2));
            else if (value is string) WriteText(output, Encoding.UTF8.GetBytes((string)value));
            else if (value is IDictionary) WriteMap(output, (IDictionary)value);
            else if (value is IList) WriteList(output, (IList)value);
            else WriteNumber(output, Convert.ToDouble(value));
        }

        static void WriteNumber(Stream output, double value)
        {
            if (value >= 0 && value < 128 && value == Math.Floor(value)) output.WriteByte((byte)value);
            else Put(output, 0xcb, BitConverter.DoubleToInt64Bits(value), 8);
        }

        static void WriteText(Stream output, byte[] text)
        {
            PutLength(output, text.Length, 0xa0, 32, 0xdb);
            output.Write(text, 0, text.Length);
        }

        static void WriteList(Stream output, IList list)
        {
            PutLength(output, list.Count, 0x90, 16, 0xdd);
            foreach (object item in list) Write(output, item);
        }

        static void WriteMap(Stream output, IDictionary map)
        {
            PutLength(output, map.Count, 0x80, 16, 0xdf);
            foreach (DictionaryEntry entry in map)
            {
                Write(output, entry.Key);
                Write(output, entry.Value);
            }
        }

        static void PutLength(Stream output, int length, byte shortTag, int limit, byte longTag)
        {
            if (length < limit) output.WriteByte((byte)(shortTag | length));
            else Put(output, longTag, length, 4);
        }

        static void Put(Stream output, byte tag, long bits, int size)
        {
            output.WriteByte(tag);
            for (int i = size - 1; i >= 0; i--) output.WriteByte((byte)(bits >> 8 * i & 0xff));
        }
    }
}
