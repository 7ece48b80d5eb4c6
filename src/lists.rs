//! Plain versions of `collect` and `join`. The standard ones are specialised afresh at every call,
//! which came to 7 KB of each embedded figure's download.

pub(crate) trait Lists: Iterator + Sized {
    fn listed(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }

    fn joined(self, separator: &str) -> String
    where
        Self::Item: AsRef<str>,
    {
        let (mut text, mut before) = (String::new(), "");
        for item in self {
            text += before;
            text += item.as_ref();
            before = separator;
        }
        text
    }
}

impl<I: Iterator> Lists for I {}
