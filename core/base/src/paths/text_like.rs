//! What the path types have in common.

/// Lets a path be read, shown, compared and stored as its `as_str()`. Nothing here turns text into a path.
macro_rules! text_like {
    ($path:ident) => {
        impl std::ops::Deref for $path {
            type Target = str;

            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl AsRef<str> for $path {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl std::fmt::Display for $path {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl std::fmt::Debug for $path {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Debug::fmt(self.as_str(), formatter)
            }
        }

        impl From<$path> for String {
            fn from(path: $path) -> Self {
                path.as_str().into()
            }
        }

        impl PartialEq<&str> for $path {
            fn eq(&self, text: &&str) -> bool {
                self.as_str() == *text
            }
        }

        impl schemars::JsonSchema for $path {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                String::schema_name()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                String::json_schema(generator)
            }
        }
    };
}

pub(super) use text_like;
